#include "ir/module.h"

#include <algorithm>
#include <utility>

#include "base/numbers.h"

namespace refract::ir {

FunctionId Module::AddFunction(Function function) {
  return functions.emplace_back(function_store_.Add(std::move(function)));
}

FunctionId Module::AddFunction(std::string_view name, TypeId result_type) {
  Function function;
  function.name = names.InternOwn(name);
  function.result_type = result_type;
  return AddFunction(std::move(function));
}

GlobalId Module::AddGlobal(const Global& global) {
  return globals.emplace_back(global_store_.Add(global));
}

Value Module::Bits(TypeId type, uint64_t encoding) {
  if (type.index() >= small_scalars_.size() || encoding >= small_scalars_[0].size()) {
    return InternBits(type, encoding);
  }
  Value& known = small_scalars_[type.index()][encoding];
  if (!known) known = InternBits(type, encoding);
  return known;
}

Value Module::InternBits(TypeId type, uint64_t encoding) {
  const Type info = types[type];
  if (info.is_vector()) return Composite(type, ValueList(info.count, Bits(info.element, encoding)));
  REFRACT_DCHECK(info.is_scalar());
  return constants.Intern({.type = type, .bits = encoding & LowBits(info.bits)});
}

Value Module::Float(TypeId type, double value) {
  return Bits(type, EncodeFloat(value, types[type].bits));
}

Value Module::Number(TypeId type, int64_t value) {
  return types[type].of_floats() ? Float(type, static_cast<double>(value)) : Integer(type, value);
}

Value Module::Zero(TypeId type) {
  const bool composite = types[type].is_composite();
  return constants.Intern(
      {.type = type, .kind = composite ? ConstantKind::kComposite : ConstantKind::kScalar});
}

Value Module::Composite(TypeId type, Values elements) {
  if (std::ranges::any_of(elements, [&](Value element) { return IsSymbolic(element); })) {
    return Expression(Op::kConstruct, type, elements, {});
  }
  // Drop trailing zeros, so that equal composites intern to the same id.
  size_t count = elements.size();
  while (count > 0 && IsZero(elements[count - 1])) --count;
  return constants.Intern({.type = type, .kind = ConstantKind::kComposite},
                          {elements.data(), count});
}

Value Module::Union(TypeId type, uint32_t member, Value value) {
  if (member == 0) return Composite(type, {value});
  return constants.Intern({.type = type, .kind = ConstantKind::kUnion, .bits = member}, {value});
}

Value Module::Address(TypeId pointer, GlobalId global, int64_t offset) {
  if (offset == 0 && pointer == (*this)[global].type) return global;
  return constants.Intern(
      {.type = pointer, .kind = ConstantKind::kAddress, .bits = static_cast<uint64_t>(offset)},
      {global});
}

Value Module::Remake(ConstantId model, TypeId type, Values operands) {
  const Constant constant = constants[model];
  if (operands.empty() && constant.bits == 0) return Zero(type);
  if (constant.kind == ConstantKind::kComposite) return Composite(type, operands);
  return constants.Intern({.type = type, .kind = constant.kind, .bits = constant.bits}, operands);
}

Value Module::OverrideValue(uint32_t index) {
  return constants.Intern(
      {.type = overrides[index].type, .kind = ConstantKind::kOverride, .bits = index});
}

Value Module::Expression(Op op, TypeId type, Values operands, Span span) {
  return constants.Intern({.type = type, .kind = ConstantKind::kExpression, .op = op, .span = span},
                          operands);
}

bool Module::IsZero(Value value) const {
  if (!IsKnown(value)) return false;
  const Constant constant = constants[value.constant()];
  return constant.bits == 0 && constant.operand_count == 0;
}

Value Module::Element(Value value, uint32_t index) {
  REFRACT_DCHECK(IsKnown(value));
  const Constant constant = constants[value.constant()];
  if (constant.kind == ConstantKind::kScalar) return value;
  if (constant.kind == ConstantKind::kUnion) return constants.Operand(value.constant(), 0);
  if (index < constant.operand_count) return constants.Operand(value.constant(), index);
  return Zero(types.ElementOf(constant.type, index));
}

std::optional<int64_t> Module::IntegerOf(Value value) const {
  if (!IsKnown(value)) return std::nullopt;
  const Constant constant = constants[value.constant()];
  const Type type = types[constant.type];
  if (!type.is_scalar() || type.of_floats()) return std::nullopt;
  return type.of_signed() ? SignExtend(constant.bits, type.bits)
                          : static_cast<int64_t>(constant.bits);
}

std::optional<double> Module::FloatOf(Value value) const {
  if (!IsKnown(value)) return std::nullopt;
  const Constant constant = constants[value.constant()];
  const Type type = types[constant.type];
  if (type.kind != TypeKind::kFloat) return std::nullopt;
  return DecodeFloat(constant.bits, type.bits);
}

std::optional<std::array<uint32_t, 3>> Module::WorkgroupSizeOf(const EntryPoint& entry) const {
  std::array<uint32_t, 3> size{};
  for (size_t axis = 0; axis < size.size(); ++axis) {
    const std::optional<int64_t> side = IntegerOf(entry.workgroup_size[axis]);
    if (!side) return std::nullopt;
    size[axis] = static_cast<uint32_t>(*side);
  }
  return size;
}

}  // namespace refract::ir
