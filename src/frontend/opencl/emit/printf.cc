#include "frontend/opencl/emit/printf.h"

#include <optional>
#include <vector>

#include "base/concat.h"
#include "base/printf_format.h"
#include "frontend/opencl/emit/operators.h"
#include "ir/constant_memory.h"
#include "ir/initial_bytes.h"

namespace refract::opencl {
namespace {

using ir::kU32;

// The characters at the pointer, if it is known to point into a constant.
std::optional<std::string> KnownText(const Builder& builder, Value pointer) {
  const ir::Module& module = builder.module();
  const ir::Function& function = builder.function();
  int64_t start = 0;
  for (; pointer.inst(); pointer = function.operand(pointer.inst(), 0)) {
    const Op op = function.op(pointer.inst());
    if (op == Op::kLet || op == Op::kPointerCast) continue;
    if (op != Op::kAccess && op != Op::kOffset) return std::nullopt;
    const auto index = module.IntegerOf(function.operand(pointer.inst(), 1));
    if (!index) return std::nullopt;
    const ir::TypeId base = builder.TypeInfo(function.operand(pointer.inst(), 0)).element;
    start += op == Op::kOffset ? *index * module.types.Stride(base)
                               : module.types.OffsetOf(base, static_cast<uint32_t>(*index));
  }
  const std::optional<ir::ConstantAddress> address = AddressIn(module, pointer);
  if (!address || builder.TypeInfo(pointer).space != ir::Space::kConstant) return std::nullopt;

  const Value constant = module[address->global].initializer;
  ir::LimitInitialBytes(EncodedSize(module, constant), builder.span());
  std::vector<uint8_t> bytes(EncodedSize(module, constant));
  EncodeConstant(module, constant, bytes);
  std::string text;
  for (size_t at = start + address->offset; at < bytes.size() && bytes[at] != 0; ++at) {
    text += static_cast<char>(bytes[at]);
  }
  return text;
}

// The record that one call appends to the buffer.
class Record {
 public:
  explicit Record(Builder& builder) : builder_(builder), module_(builder.module()) {}

  // Adds an argument, and sets the conversion's length modifier to tell the host how wide the
  // recorded value is.
  void Add(PrintfConversion& conversion, Value argument);
  // Returns the size in words, including one for the format's index.
  Value Size();
  void Write(Value words);

 private:
  // One word. If `string` is set, the word is its length, and its characters follow.
  struct Field {
    Value word, string;
  };

  void AddLane(Value lane);
  Value LengthOf(Value string, std::optional<uint32_t> limit);
  Value CharacterOf(Value string, Value index);

  Builder& builder_;
  ir::Module& module_;
  std::vector<Field> fields_;
};

void Record::Add(PrintfConversion& conversion, Value argument) {
  const ir::Type type = builder_.TypeInfo(argument);
  const auto require = [&](bool condition, std::string_view needed) {
    if (condition) return;
    Refuse(DiagnosticCode::kTypeMismatch, builder_.span(), "printf's '", conversion.ToString(),
           "' needs ", needed);
  };
  if (conversion.letter == 's') {
    require(type.is_pointer() && !module_.IsZero(argument), "a string");
    fields_.push_back({LengthOf(argument, conversion.precision), argument});
    return;
  }
  const bool is_number = type.scalar_kind != ir::TypeKind::kVoid;
  if (conversion.takes_float()) require(is_number, "a number");
  require(is_number || type.is_pointer(), "an integer or a pointer");
  require(type.lanes() == conversion.lanes,
          conversion.lanes == 1 ? "a scalar" : Concat("a vector of ", conversion.lanes, " lanes"));

  if (conversion.takes_float()) {
    conversion.bits = type.bits == 64 && type.of_floats() ? std::optional(64U) : std::nullopt;
  } else if (type.is_vector() && !conversion.bits) {
    conversion.bits = type.bits;
  }
  const ir::TypeKind kind = conversion.takes_float() ? ir::TypeKind::kFloat : ir::TypeKind::kSigned;
  const ir::TypeId recorded = ir::Types::Scalar(kind, 32 * conversion.lane_words());
  for (uint32_t lane = 0; lane < type.lanes(); ++lane) {
    AddLane(
        Cast(builder_, recorded, type.is_vector() ? builder_.Extract(argument, lane) : argument));
  }
}

// Splits a lane into words. We split constants now, and integers by shifting, so that printing
// needs no device feature that the rest of the program does not.
void Record::AddLane(Value lane) {
  const ir::Type type = builder_.TypeInfo(lane);
  if (module_.IsKnown(lane)) {
    const uint64_t bits = module_.constants[lane.constant()].bits;
    for (uint32_t at = 0; at < type.bits; at += 32)
      fields_.push_back({module_.Bits(kU32, bits >> at)});
  } else if (type.bits == 32) {
    fields_.push_back({builder_.Bitcast(kU32, lane)});
  } else if (type.of_floats()) {
    const Value pair = builder_.Bitcast(module_.types.Vector(kU32, 2), lane);
    for (const uint32_t half : {0, 1}) fields_.push_back({builder_.Extract(pair, half)});
  } else {
    fields_.push_back({builder_.Convert(kU32, lane)});
    fields_.push_back({builder_.Convert(kU32, builder_.Emit(Op::kShr, {lane, builder_.U32(32)}))});
  }
}

// With a precision, the string need not end in a null.
Value Record::LengthOf(Value string, std::optional<uint32_t> limit) {
  if (const std::optional<std::string> text = KnownText(builder_, string)) {
    return builder_.U32(std::min<size_t>(text->size(), limit.value_or(UINT32_MAX)));
  }
  const Value length = builder_.Named("length", builder_.Var(kU32, builder_.U32(0)));
  builder_.Within(builder_.function().first_block(builder_.Loop()), [&] {
    const Value index = builder_.Load(length);
    if (limit)
      builder_.Emit(Op::kBreakUnless, {builder_.Emit(Op::kLt, {index, builder_.U32(*limit)})});
    builder_.Emit(Op::kBreakUnless, {IsTrue(builder_, CharacterOf(string, index))});
    builder_.Store(length, builder_.Emit(Op::kAdd, {index, builder_.U32(1)}));
  });
  return builder_.Load(length);
}

Value Record::CharacterOf(Value string, Value index) {
  if (module_.types[builder_.TypeInfo(string).element].size != 1) {
    string = Cast(builder_, module_.types.WithPointee(builder_.TypeOf(string), ir::kU8), string);
  }
  return builder_.Convert(kU32, builder_.Load(Binary(builder_, Op::kAdd, string, index)));
}

Value Record::Size() {
  Value size = builder_.U32(fields_.size() + 1);
  for (const Field& field : fields_) {
    if (field.string) size = Binary(builder_, Op::kAdd, size, field.word);
  }
  return size;
}

void Record::Write(Value words) {
  uint32_t next = 0;
  const auto take = [&] { return Binary(builder_, Op::kAdd, words, builder_.U32(next++)); };
  for (const Field& field : fields_) {
    builder_.Store(take(), field.word);
    if (!field.string) continue;
    const Value characters = take();
    builder_.For(builder_.U32(0), field.word, builder_.U32(1), [&](Value index) {
      const Value character = CharacterOf(field.string, index);
      builder_.Store(Binary(builder_, Op::kAdd, characters, index), character);
    });
    words = Binary(builder_, Op::kAdd, characters, field.word);
    next = 0;
  }
}

}  // namespace

Value Printf::Call(Builder& builder, ir::Values arguments) {
  const std::optional<std::string> source = KnownText(builder, arguments.front());
  if (!source)
    Refuse(DiagnosticCode::kInvalidProgram, builder.span(),
           "printf's format must be a string literal");

  Record record(builder);
  std::string_view rest = *source;
  std::string format(TakePrintfText(rest));
  for (size_t next = 1; !rest.empty(); format += TakePrintfText(rest)) {
    PrintfConversion conversion = TakePrintfConversion(rest, builder.span());
    if (conversion.letter != '%') {
      if (next == arguments.size()) {
        Refuse(DiagnosticCode::kTypeMismatch, builder.span(), "printf has no argument for '",
               conversion.ToString(), "'");
      }
      record.Add(conversion, arguments[next++]);
    }
    format += conversion.ToString();
  }

  if (!buffer_) Declare(builder.span());
  const Value start = builder.Named(
      "record", builder.Call(reserve_, {builder.U32(IndexOf(format)), record.Size()}));
  const Value fits = IsTrue(builder, start);
  builder.IfThen(fits, [&] { record.Write(Binary(builder, Op::kAdd, buffer_, start)); });
  return builder.Emit(Op::kSelect, {fits, module_.I32(0), module_.I32(-1)});
}

// Declares the buffer, and a function that reserves a record of `size` words and writes its format.
// The function returns the position of the record's second word, or 0 if the record does not fit.
void Printf::Declare(Span span) {
  const ir::Global buffer = {.name = module_.names.InternOwn("printf_buffer"),
                             .span = span,
                             .type = module_.types.Pointer(ir::Space::kStorage, kU32)};
  buffer_ = AddHiddenVariable(module_, buffer, {.role = ir::Role::kPrintfBuffer});
  reserve_ = module_.AddFunction("start_printf_record", kU32);
  ir::Function& function = module_[reserve_];
  function.span = span;
  const Value format = function.AddParameter(kU32, module_.names.Intern("format"));
  const Value size = function.AddParameter(kU32, module_.names.Intern("size"));

  Builder builder(module_, function);
  builder.SetSpan(span);
  const Value zero = builder.U32(0);
  const auto word = [&](Value index) { return Binary(builder, Op::kAdd, buffer_, index); };
  const Value used = word(builder.U32(kPrintfUsedWord));
  const Value capacity =
      builder.Named("capacity", builder.Load(word(builder.U32(kPrintfCapacityWord))));
  const auto give_up_past = [&](Value position) {
    builder.IfThen(builder.Emit(Op::kGe, {position, capacity}),
                   [&] { builder.Emit(Op::kReturn, {zero}); });
  };
  give_up_past(builder.Emit(Op::kAtomicLoad, {used}));  // Keeps the count from wrapping.
  const Value start = builder.Named("start", builder.Emit(Op::kAtomicAdd, {used, size}));
  give_up_past(start);

  const Value fits = builder.Named(
      "fits", builder.Emit(Op::kLe, {size, builder.Emit(Op::kSub, {capacity, start})}));
  const Value first = builder.Emit(Op::kAdd, {start, builder.U32(kPrintfHeaderWords)});
  const Value head = builder.Emit(Op::kSelect, {fits, format, builder.U32(kPrintfEnd)});
  builder.Store(word(first), head);
  const Value second = builder.Emit(Op::kAdd, {first, builder.U32(1)});
  builder.Emit(Op::kReturn, {builder.Emit(Op::kSelect, {fits, second, zero})});
}

uint32_t Printf::IndexOf(const std::string& format) {
  std::vector<std::string>& strings = module_.interface.strings;
  const auto [entry, added] = indices_.try_emplace(format, strings.size());
  if (added) strings.push_back(format);
  return entry->second;
}

}  // namespace refract::opencl
