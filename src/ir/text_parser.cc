#include <algorithm>
#include <bit>
#include <charconv>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "ir/builder.h"
#include "ir/op_table.h"
#include "ir/text.h"
#include "ir/text_tokens.h"
#include "ir/text_words.h"

namespace refract::ir {
namespace {

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

// Reads a number from the front of `text`, and leaves the rest there.
template <typename Number>
std::optional<Number> TakeNumber(std::string_view& text) {
  Number number{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(stop - text.data());
  return number;
}

class Parser {
 public:
  explicit Parser(const SourceFile& file) : in_(file) {}

  Module Run();

 private:
  // Declares every module-scope name, so that anything may come before its definition.
  void Declare();
  void DeclareStruct(bool is_union);
  void DeclareSymbol(std::string_view label, Value value);
  Name NameOf(std::string_view label);
  Name ParseName();
  template <typename Map>
  Map::mapped_type Find(const Map& map, std::string_view kind);

  void ParseStruct(bool is_union);
  void ParseOverride();
  void ParseGlobal();
  bool ParseVaryingWord(Varying& varying);
  void ParseEntryPoint();
  void ParseFunction();
  void ParseBlock(Builder& builder, BlockId block);
  void ParseInst(Builder& builder);
  void ParseCases(Builder& builder, InstId inst);

  TypeId ParseType();
  TypeId ParseTypeArguments(std::string_view name);
  TypeId ParseTexture();
  TypeId ParseValueType();
  TypeId ParseScalar();
  Value ParseValue();
  Value ParseConstant();  // Or a global, which stands for its address.
  Value ParseParts(TypeId type);
  Value ParseLiteral();
  Value ParseEncoding(TypeId type);
  ValueList ParseParenthesized();

  TextTokens in_;
  Module module_;
  std::unordered_map<std::string_view, Value> symbols_, locals_;
  std::unordered_map<std::string_view, TypeId> structs_;
};

Module Parser::Run() {
  Declare();
  in_.Seek(0);
  for (in_.SkipNewlines(); !in_.AtEnd(); in_.SkipNewlines()) {
    if (in_.Peek() == "struct" || in_.Peek() == "union") {
      ParseStruct(in_.Next() == "union");
    } else if (in_.Accept("override")) {
      ParseOverride();
    } else if (in_.Accept("global")) {
      ParseGlobal();
    } else if (in_.Accept("entry")) {
      ParseEntryPoint();
    } else {
      in_.Expect("func");
      ParseFunction();
    }
  }
  return std::move(module_);
}

void Parser::Declare() {
  while (!in_.AtEnd()) {
    const std::string_view word = in_.Next();
    if (in_.Peek().starts_with('$') && (word == "struct" || word == "union"))
      DeclareStruct(word == "union");
    if (!in_.Peek().starts_with('@')) continue;
    const std::string_view label = in_.Peek();
    const Span span = in_.span();
    if (word == "func") {
      Function function;
      function.name = NameOf(label);
      function.span = span;
      DeclareSymbol(label, module_.AddFunction(std::move(function)));
    } else if (word == "global") {
      DeclareSymbol(label, module_.AddGlobal({.name = NameOf(label), .span = span, .type = kVoid}));
    } else if (word == "override") {
      in_.Next();
      in_.Expect(":");
      module_.overrides.push_back({.name = NameOf(label), .span = span, .type = ParseScalar()});
      DeclareSymbol(label, module_.OverrideValue(module_.overrides.size() - 1));
    }
  }
}

// An array of the struct needs its size, so that comes now; the members come later.
void Parser::DeclareStruct(bool is_union) {
  const TypeId type = module_.types.DeclareStruct(NameOf(in_.Peek()), in_.span());
  if (!structs_.emplace(in_.Peek(), type).second) in_.Fail("a new name");
  in_.Next();
  in_.Expect("size");
  const uint32_t size = in_.Number();
  in_.Expect("align");
  const uint32_t alignment = in_.Number();
  if (!std::has_single_bit(alignment)) in_.Fail("a power of two before this");
  module_.types.DefineStruct(type, {}, size, alignment, is_union);
}

void Parser::DeclareSymbol(std::string_view label, Value value) {
  if (!symbols_.emplace(label, value).second) in_.Fail(Concat("only one '", label, "'"));
}

Name Parser::ParseName() {
  if (!std::ranges::all_of(in_.Peek(), words::IsNameCharacter)) in_.Fail("a name");
  return module_.names.Intern(in_.Next());
}

Name Parser::NameOf(std::string_view label) {
  label = label.substr(1, label.find('.') - 1);
  return label.empty() || IsDigit(label[0]) ? Name() : module_.names.Intern(label);
}

template <typename Map>
Map::mapped_type Parser::Find(const Map& map, std::string_view kind) {
  const auto found = map.find(in_.Peek());
  if (found == map.end()) in_.Fail(kind);
  in_.Next();
  return found->second;
}

void Parser::ParseStruct(bool is_union) {
  const TypeId type = Find(structs_, "a struct's name");
  while (!in_.Accept("{")) in_.Next();
  std::vector<Member> members;
  for (in_.SkipNewlines(); !in_.Accept("}"); in_.SkipNewlines()) {
    const Name name = ParseName();
    in_.Expect(":");
    const TypeId member_type = ParseValueType();
    in_.Expect("at");
    members.push_back({name, member_type, in_.Number()});
    in_.Accept(",");
  }
  module_.types.DefineStruct(type, std::move(members), module_.types[type].size,
                             module_.types[type].alignment, is_union);
}

void Parser::ParseOverride() {
  const ConstantId reference = Find(symbols_, "an override's name").constant();
  if (!reference) in_.Fail("an override's name before this");
  Override& override = module_.overrides[module_.constants[reference].bits];
  in_.Expect(":");
  ParseScalar();
  if (in_.Accept("id")) override.id = in_.Number();
  if (in_.Accept("=")) override.initializer = ParseConstant();
}

void Parser::ParseGlobal() {
  const GlobalId id = Find(symbols_, "a global's name").global();
  if (!id) in_.Fail("a global's name before this");
  Global& global = module_[id];
  in_.Expect(":");
  global.type = ParseType();
  while (true) {
    if (in_.Accept("binding")) {
      global.binding = Binding{in_.Number(), in_.Number()};
    } else if (in_.Accept("aliased")) {
      global.aliased = true;
    } else if (in_.Accept("zeroed")) {
      global.zeroed = true;
    } else if (!ParseVaryingWord(global.varying)) {
      break;
    }
  }
  if (in_.Accept("=")) global.initializer = ParseConstant();
}

bool Parser::ParseVaryingWord(Varying& varying) {
  if (const auto role = in_.AcceptOneOf<OutputRole>(words::kRoles)) {
    varying.role = *role;
    if (role == OutputRole::kLocation) varying.location = in_.Number();
  } else if (const auto interpolation = in_.AcceptOneOf<Interpolation>(words::kInterpolations)) {
    varying.interpolation = *interpolation;
  } else if (const auto sampling = in_.AcceptOneOf<Sampling>(words::kSamplings)) {
    varying.sampling = *sampling;
  } else if (in_.Accept("blend_source")) {
    varying.blend_source = in_.Number();
  } else if (in_.Accept("invariant")) {
    varying.invariant = true;
  } else {
    return false;
  }
  return true;
}

void Parser::ParseEntryPoint() {
  EntryPoint entry = {.stage = in_.OneOf<Stage>(words::kStages)};
  entry.function = Find(symbols_, "a function").function();
  if (!entry.function) in_.Fail("a function before this");
  entry.name = in_.Accept("as") ? ParseName() : module_[entry.function].name;
  if (in_.Accept("workgroup_size")) {
    for (Value& size : entry.workgroup_size) {
      size = ParseConstant();
      in_.Accept(",");
    }
  }
  if (in_.Accept("subgroup_size")) entry.subgroup_size = ParseConstant();
  entry.strict_floats = in_.Accept("strict_floats");
  module_.entry_points.push_back(entry);
}

void Parser::ParseFunction() {
  const FunctionId id = Find(symbols_, "a function's name").function();
  if (!id) in_.Fail("a function's name before this");
  Function& function = module_[id];
  in_.Expect("(");
  while (!in_.Accept(")")) {
    const Span span = in_.span();
    const std::string_view label = in_.Next();
    in_.Expect(":");
    const TypeId type = ParseValueType();
    locals_[label] = function.AddParameter(type, NameOf(label), span);
    in_.Accept(",");
  }
  if (in_.Accept("->")) function.result_type = ParseType();
  if (in_.Accept("builtin")) function.opencl_builtin = ParseName();
  Builder builder(module_, function);
  ParseBlock(builder, Function::body());
  locals_.clear();
}

void Parser::ParseBlock(Builder& builder, BlockId block) {
  in_.Expect("{");
  builder.Within(block, [&] {
    for (in_.SkipNewlines(); !in_.Accept("}"); in_.SkipNewlines()) ParseInst(builder);
  });
}

void Parser::ParseInst(Builder& builder) {
  builder.SetSpan(in_.span());
  std::string_view label;
  TypeId type = kVoid;
  if (in_.Peek().starts_with('%')) {
    label = in_.Next();
    in_.Expect(":");
    type = ParseValueType();
    in_.Expect("=");
  }
  const std::optional<Op> op = FindOp(in_.Peek());
  if (!op || *op <= Op::kRemoved) in_.Fail("an op");
  in_.Next();
  Flags flags = Flags::kNone;
  while (const auto bit = in_.AcceptOneOf<uint32_t>(words::kFlags))
    flags = flags | static_cast<Flags>(1U << *bit);
  ValueList operands;
  if (in_.Peek() != "\n" && in_.Peek() != "{" && in_.Peek() != "}") {
    do {
      operands.push_back(ParseValue());
    } while (in_.Accept(","));
  }
  if (kTextureOps.Has(*op) && operands.size() < kTextureOperandCount)
    operands.resize(kTextureOperandCount);

  Function& function = builder.function();
  const InstId inst = builder.Emit(*op, type, operands, flags).inst();
  if (!label.empty()) {
    function.SetName(inst, NameOf(label));
    locals_[label] = inst;
  }
  if (op == Op::kSwitch) return ParseCases(builder, inst);
  if (op != Op::kIf && op != Op::kLoop) return;
  ParseBlock(builder, function.AddBlock(inst));
  const BlockId second = function.AddBlock(inst, function.first_block(inst));
  if (in_.Accept(op == Op::kIf ? "else" : "continuing")) ParseBlock(builder, second);
}

void Parser::ParseCases(Builder& builder, InstId inst) {
  in_.Expect("{");
  for (in_.SkipNewlines(); !in_.Accept("}"); in_.SkipNewlines()) {
    in_.Expect("case");
    ValueList labels;
    bool is_default = false;
    do {
      if (in_.Accept("default")) {
        is_default = true;
      } else {
        labels.push_back(ParseConstant());
      }
    } while (in_.Accept(","));
    ParseBlock(builder, builder.AddCase(inst, labels, is_default));
  }
}

TypeId Parser::ParseType() {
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

TypeId Parser::ParseValueType() {
  if (in_.Peek() == "void") in_.Fail("the type of a value");
  return ParseType();
}

TypeId Parser::ParseScalar() {
  if (in_.Peek() == "void") in_.Fail("a scalar type");
  return TypeId(in_.OneOf<uint32_t>(words::kScalars));
}

TypeId Parser::ParseTypeArguments(std::string_view name) {
  Types& types = module_.types;
  if (name == "texture") return ParseTexture();
  if (name == "atomic") return types.Atomic(ParseScalar());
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

TypeId Parser::ParseTexture() {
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

Value Parser::ParseValue() {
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

Value Parser::ParseConstant() {
  const Value value = ParseValue();
  if (!value.constant() && !value.global()) in_.Fail("a constant before this");
  return value;
}

Value Parser::ParseParts(TypeId type) {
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

Value Parser::ParseLiteral() {
  std::string_view suffix = in_.Peek();
  const std::optional<double> real = TakeNumber<double>(suffix);
  const auto* const found = std::ranges::find(words::kSuffixes, suffix);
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

Value Parser::ParseEncoding(TypeId type) {
  in_.Expect("(");
  std::string_view digits = in_.Peek();
  const std::optional<uint64_t> bits = TakeNumber<uint64_t>(digits);
  if (!bits || !digits.empty()) in_.Fail("the scalar's bits");
  in_.Next();
  in_.Expect(")");
  return module_.Bits(type, *bits);
}

ValueList Parser::ParseParenthesized() {
  ValueList values;
  in_.Expect("(");
  while (!in_.Accept(")")) {
    values.push_back(ParseConstant());
    in_.Accept(",");
  }
  return values;
}

}  // namespace

Module Parse(const SourceFile& file) { return Parser(file).Run(); }

}  // namespace refract::ir
