#include "ir/text/value_parser.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "base/ascii.h"
#include "base/float_text.h"
#include "ir/op_table.h"
#include "ir/text/words.h"

namespace refract::ir {
namespace {

// Reads a number from the front of `text`, and leaves the rest there.
template <typename Number>
std::optional<Number> TakeNumber(std::string_view& text) {
  Number number{};
  std::from_chars_result result = {};
  if constexpr (std::is_floating_point_v<Number>) {
    result = FloatFromChars(text, number);
  } else {
    result = std::from_chars(text.data(), text.data() + text.size(), number);
  }
  if (result.ec != std::errc()) return std::nullopt;
  text.remove_prefix(result.ptr - text.data());
  return number;
}

}  // namespace

TypeId ValueParser::ParseType() {
  if (in_.Peek().starts_with('$')) return Find(structs_, "a struct");
  if (const auto scalar = in_.AcceptOneOf<uint32_t>(words::kScalars)) return TypeId(*scalar);
  if (in_.Accept("sampler")) return module_.types.Sampler();
  if (in_.Accept("comparison_sampler")) return module_.types.Sampler(/*comparison=*/true);
  const size_t start = in_.position();
  const std::string_view name = in_.Next();
  const TypeId type = in_.Accept("<") ? ParseTypeArguments(name) : TypeId();
  if (!type) {
    in_.Seek(start);
    in_.Fail("a type");
  }
  in_.Expect(">");
  return type;
}

TypeId ValueParser::ParseValueType() {
  if (in_.Peek() == "void") in_.Fail("the type of a value");
  return ParseType();
}

TypeId ValueParser::ParseScalar() {
  if (in_.Peek() == "void") in_.Fail("a scalar type");
  return TypeId(in_.OneOf<uint32_t>(words::kScalars));
}

TypeId ValueParser::ParseTypeArguments(std::string_view name) {
  Types& types = module_.types;
  if (name == "texture") return ParseTexture();
  if (name == "atomic") {
    const TypeId scalar = ParseScalar();
    return scalar == kF32 ? types.FloatAtomic() : types.Atomic(scalar);
  }
  if (name == "ptr") {
    const auto space = in_.OneOf<Space>(words::kSpaces);
    in_.Expect(",");
    const TypeId pointee = ParseType();
    return types.Pointer(
        space, pointee, in_.Accept(",") ? in_.OneOf<Access>(words::kAccesses) : Access::kReadWrite);
  }
  if (name == "array") {
    const TypeId element = ParseValueType();
    if (!in_.Accept(",")) return types.RuntimeArray(element);
    if (!in_.AtEnd() && IsDigit(in_.Peek()[0])) return types.Array(element, in_.Number());
    const Value count = ParseConstant();
    if (!module_.IsSymbolic(count)) in_.Fail("a number or an override before this");
    return types.OverrideSizedArray(element, count);
  }
  const TypeId scalar = ParseScalar();
  for (const MatrixUse use : {MatrixUse::kLeft, MatrixUse::kRight, MatrixUse::kResult}) {
    if (name != words::Word(words::kSubgroupMatrices, use)) continue;
    in_.Expect(",");
    const uint32_t columns = in_.Number();
    in_.Expect(",");
    const uint32_t rows = in_.Number();
    const uint64_t components = uint64_t{columns} * rows;
    const bool fits = components != 0 && components <= UINT32_MAX / types[scalar].size;
    return fits ? types.SubgroupMatrix(use, scalar, columns, rows) : TypeId();
  }
  for (const uint32_t lanes : {2, 3, 4, 8, 16}) {
    if (name.starts_with("vec") && name.substr(3) == std::to_string(lanes))
      return types.Vector(scalar, lanes);
  }
  const auto is_extent = [&](size_t at) { return name[at] >= '2' && name[at] <= '4'; };
  if (name.size() == 6 && name.starts_with("mat") && is_extent(3) && is_extent(5) &&
      types[scalar].of_floats()) {
    return types.Matrix(scalar, name[3] - '0', name[5] - '0');
  }
  return {};
}

TypeId ValueParser::ParseTexture() {
  Texture texture = {.kind = in_.OneOf<TextureClass>(words::kTextureClasses)};
  in_.Expect(",");
  texture.dimension = in_.OneOf<Dimension>(words::kDimensions);
  in_.Expect(",");
  const TypeId component = ParseScalar();
  while (in_.Accept(",")) {
    if (in_.Accept("arrayed")) {
      texture.arrayed = true;
    } else if (in_.Accept("multisampled")) {
      texture.multisampled = true;
    } else if (const auto access = in_.AcceptOneOf<Access>(words::kAccesses)) {
      texture.access = *access;
    } else {
      std::vector<std::string_view> formats;
      for (const TexelFormat& format : TexelFormats()) formats.push_back(format.name);
      texture.format = in_.OneOf<TexelFormatId>(formats);
    }
  }
  return module_.types.TextureOf(component, texture);
}

Value ValueParser::ParseValue() {
  const std::string_view token = in_.Peek();
  if (token.starts_with('%')) return Find(locals_, "a value that is defined above");
  if (token.starts_with('@')) return Find(symbols_, "a function, global or override");
  if (token.starts_with('-') || (!token.empty() && IsDigit(token[0]))) return ParseLiteral();
  if (token == "true" || token == "false") return module_.Bool(in_.Next() == "true");
  if (in_.Accept("_")) return {};
  if (const std::optional<Op> op = FindOp(token)) {
    const Span span = in_.span();
    in_.Next();
    in_.Expect("<");
    const TypeId type = ParseValueType();
    in_.Expect(">");
    return module_.Expression(*op, type, ParseParenthesized(), span);
  }
  const TypeId type = ParseValueType();
  if (module_.types[type].is_scalar()) return ParseEncoding(type);
  return ParseParts(type);
}

Value ValueParser::ParseConstant() {
  const Value value = ParseValue();
  if (!value.constant() && !value.global()) in_.Fail("a constant before this");
  return value;
}

Value ValueParser::ParseParts(TypeId type) {
  ValueList parts;
  std::optional<int64_t> position;
  in_.Expect("(");
  while (!in_.Accept(")")) {
    parts.push_back(ParseConstant());
    if (in_.Accept("at")) position = module_.IntegerOf(ParseLiteral());
    in_.Accept(",");
  }
  if (!position) return parts.empty() ? module_.Zero(type) : module_.Composite(type, parts);
  if (module_.types.IsUnion(type)) return module_.Union(type, *position, parts[0]);
  if (!module_.types[type].is_pointer() || !parts[0].global()) {
    in_.Fail("the address of a global before this");
  }
  return module_.Address(type, parts[0].global(), *position);
}

Value ValueParser::ParseLiteral() {
  std::string_view suffix = in_.Peek();
  const std::optional<double> real = TakeNumber<double>(suffix);
  const auto found = std::ranges::find(words::kSuffixes, suffix);
  if (!real || suffix.empty() || found == words::kSuffixes.end())
    in_.Fail("a number with a suffix");
  const TypeId type(static_cast<uint32_t>(found - words::kSuffixes.begin()));
  std::string_view digits = in_.Next();
  if (type == kF32)
    return module_.Float(type, TakeNumber<float>(digits).value_or(*real));  // Rounds once.
  if (module_.types[type].of_floats()) return module_.Float(type, *real);
  if (*real < 0) return module_.Integer(type, TakeNumber<int64_t>(digits).value_or(0));
  return module_.Bits(type, TakeNumber<uint64_t>(digits).value_or(0));
}

Value ValueParser::ParseEncoding(TypeId type) {
  in_.Expect("(");
  std::string_view digits = in_.Peek();
  const std::optional<uint64_t> bits = TakeNumber<uint64_t>(digits);
  if (!bits || !digits.empty()) in_.Fail("the scalar's bits");
  in_.Next();
  in_.Expect(")");
  return module_.Bits(type, *bits);
}

ValueList ValueParser::ParseParenthesized() {
  ValueList values;
  in_.Expect("(");
  while (!in_.Accept(")")) {
    values.push_back(ParseConstant());
    in_.Accept(",");
  }
  return values;
}

}  // namespace refract::ir
