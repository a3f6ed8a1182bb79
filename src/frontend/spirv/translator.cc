#include "frontend/spirv/translator.h"

#include <algorithm>
#include <utility>

#include "ir/text/text.h"
#include "ir/text/words.h"
#include "ir/typing.h"

namespace refract::spirv_reader {

void Translator::Begin(const Instruction& current) {
  inst_ = &current;
  SetSpan(current.span);
  context_.Spend(1 + current.size(), current);
}

Value Translator::ValueOf(Word id) {
  const Instruction& definition = context_.listing.Definition(id, inst());
  if (definition.op == spv::OpUndef || definition.op == spv::OpConstantNull) {
    return module().Zero(context_.types.ValueType(definition.type, definition));
  }
  const Value constant = context_.constants[definition.index];
  if (constant) return constant;
  // This refuses a pointer or an image by name.
  if (definition.type != 0) context_.types.ValueType(definition.type, definition);
  inst().Reject('%', id, " is not a value that is defined before it");
}

ValueList Translator::OperandsFrom(size_t position) {
  ValueList values;
  for (; position < inst().size(); ++position) values.push_back(Operand(position));
  return values;
}

uint32_t Translator::ConstantOperand(size_t position) {
  const std::optional<int64_t> number = module().IntegerOf(Operand(position));
  if (!number) inst().Reject('%', inst()[position], " is not an integer constant");
  return static_cast<uint32_t>(*number);
}

uint32_t Translator::MemberNumber(const Instruction& structure, Value index) const {
  const int64_t number = module().IntegerOf(index).value_or(-1);
  if (number < 0 || std::cmp_greater_equal(number, structure.size())) {
    inst().Reject("a struct's index is not a constant that names a member");
  }
  return static_cast<uint32_t>(number);
}

void Translator::RequireStage(Stage needed) const {
  if (stage_ == needed) return;
  inst().Unsupported(inst().name(), " in a ", ir::words::Word(ir::words::kStages, stage_),
                     " stage");
}

Value Translator::Apply(Op op, Values operands, Flags flags) {
  return Apply(op, TypeId(), operands, flags);
}

Value Translator::Apply(Op op, TypeId type, Values operands, Flags flags) {
  context_.Spend(1, inst());
  type = ir::ResultType(module(), function_, op, operands, type);
  if (!type) inst().Reject(ir::DescribeMismatch(module(), function_, op, operands));
  const ir::Type result = types()[type];
  const auto is_known = [&](Value operand) { return module().IsKnown(operand); };
  const bool is_small = result.is_scalar() || result.is_vector();
  if ((is_small || function_ == nullptr) && std::ranges::all_of(operands, is_known)) {
    context_.Spend(result.count, inst());
    if (const Value folded = ir::Fold(module(), op, type, operands).value) return folded;
  }
  return Emit(op, type, operands, flags);
}

Value Translator::Assemble(TypeId type, Values parts) {
  if (!types()[type].is_composite() ||
      !ir::ResultType(module(), function_, Op::kConstruct, parts, type)) {
    inst().Reject("its parts do not make a ", ir::PrintType(module(), type));
  }
  const bool repeats = std::cmp_equal(std::ranges::count(parts, parts[0]), types()[type].lanes());
  return repeats && types()[type].is_vector() ? Splat(parts[0], types()[type].count)
                                              : Construct(type, parts);
}

Value Translator::Part(Value composite, uint32_t index) {
  const ir::Type type = TypeInfo(composite);
  if (!type.is_composite() || index >= type.count) {
    inst().Reject(ir::PrintType(module(), TypeOf(composite)), " has no part ", index);
  }
  context_.Spend(1, inst());
  return Extract(composite, index);
}

Value Translator::LimitKnownIndex(Value index, uint32_t count) {
  const auto number = static_cast<uint64_t>(module().IntegerOf(index).value_or(0));
  return U32(static_cast<uint32_t>(std::min<uint64_t>(number, count == 0 ? INT32_MAX : count - 1)));
}

Value Translator::Part(Value composite, Value index) {
  if (!module().IntegerOf(index)) return Apply(Op::kExtract, {composite, index}, BoundsFlags());
  return Apply(Op::kExtract, {composite, LimitKnownIndex(index, TypeInfo(composite).count)});
}

Value Translator::Access(Value pointer, Value index) {
  if (!module().IntegerOf(index)) return Apply(Op::kAccess, {pointer, index}, BoundsFlags());
  const uint32_t count = types()[TypeInfo(pointer).element].count;
  return Apply(Op::kAccess, {pointer, LimitKnownIndex(index, count)},
               count == 0 ? BoundsFlags() : Flags::kNone);
}

Value Translator::Spread(Value scalar, Value model) {
  if (!TypeInfo(scalar).is_scalar()) inst().Reject("an operand is not a scalar");
  return Splat(scalar, TypeInfo(model).lanes());
}

Value Translator::Not(Value condition) {
  if (function_ != nullptr && function_->Is(condition, Op::kNot)) {
    return function_->operand(condition.inst(), 0);
  }
  return Apply(Op::kNot, {condition});
}

Value Translator::As(TypeId type, Value value) {
  const TypeId given = TypeOf(value);
  if (given == type) return value;
  if (!types()[given].of_integers() || !types()[type].of_integers() ||
      types().UnsignedLike(given) != types().UnsignedLike(type)) {
    inst().Reject("it has ", ir::PrintType(module(), given), " where it needs ",
                  ir::PrintType(module(), type));
  }
  return Convert(type, value);
}

TypeId Translator::WithSign(TypeId integers, bool is_signed) {
  if (!types()[integers].of_integers()) {
    inst().Reject("it has ", ir::PrintType(module(), integers), " where it needs integers");
  }
  const ir::TypeKind kind = is_signed ? ir::TypeKind::kSigned : ir::TypeKind::kUnsigned;
  return types().WithScalar(integers, ir::Types::Scalar(kind, types()[integers].bits));
}

Value Translator::ToWords(TypeId scalar, Value value) {
  value = scalar == ir::kI32 ? Signed(value) : Unsigned(value);
  return Convert(types().WithScalar(TypeOf(value), scalar), value);
}

}  // namespace refract::spirv_reader
