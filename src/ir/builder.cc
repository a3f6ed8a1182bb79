#include "ir/builder.h"

#include <algorithm>

#include "ir/typing.h"

namespace refract::ir {

Builder::Builder(Module& module, Function& function)
    : module_(module), function_(&function), position_{Function::body(), {}} {}

Builder::Builder(Module& module) : module_(module) {}

TypeId Builder::TypeOf(Value value) const {
  return value.inst() ? function()[value.inst()].type : module_.TypeOf(value);
}

void Builder::MoveBefore(InstId inst) {
  position_ = {function().parent(inst), inst};
  span_ = function().span_of(inst);
}

void Builder::MoveAfter(InstId inst) {
  position_ = {function().parent(inst), function().next(inst)};
  span_ = function().span_of(inst);
}

Value Builder::Emit(Op op, Values operands, Flags flags) {
  const TypeId type = ResultType(module_, function_, op, operands);
  if (!type) InternalError(DescribeMismatch(module_, function_, op, operands));
  return Emit(op, type, operands, flags);
}

Value Builder::Emit(Op op, TypeId type, Values operands, Flags flags) {
  if (function_ == nullptr) return Evaluate(op, type, operands);
  const InstId inst = function().Create(op, type, operands, flags, span_);
  function().Place(inst, position_.block, position_.before);
  return inst;
}

Value Builder::Evaluate(Op op, TypeId type, Values operands) {
  const Folded folded = Fold(module_, op, type, operands);
  if (fold_error_ == FoldError::kNone) fold_error_ = folded.error;
  return folded.value ? folded.value : module_.Zero(type);
}

Value Builder::Named(std::string_view name, Value value) {
  if (value.inst()) function().SetName(value.inst(), module_.names.Intern(name));
  return value;
}

Value Builder::Splat(Value scalar, uint32_t lanes) {
  if (lanes == 1 || TypeInfo(scalar).is_vector()) return scalar;
  const TypeId type = types().Vector(TypeOf(scalar), lanes);
  if (module_.IsKnown(scalar)) return module_.Composite(type, ValueList(lanes, scalar));
  return Emit(Op::kSplat, type, {scalar});
}

Value Builder::Extract(Value composite, uint32_t index) {
  const Type type = TypeInfo(composite);
  const bool is_union = types().IsUnion(TypeOf(composite));
  if (module_.IsKnown(composite) && !is_union) return module_.Element(composite, index);
  if (composite.inst()) {
    const InstId source = function().Resolve(composite).inst();
    if (source && function().op(source) == Op::kSplat) return function().operand(source, 0);
    if (source && function().op(source) == Op::kConstruct && !is_union &&
        function()[source].operand_count == type.count) {
      return function().operand(source, index);
    }
  }
  return Emit(Op::kExtract, {composite, U32(index)});
}

Value Builder::Swizzle(Value vector, std::span<const uint32_t> lanes) {
  if (lanes.size() == 1) return Extract(vector, lanes[0]);
  ValueList operands = {vector};
  for (const uint32_t lane : lanes) operands.push_back(U32(lane));
  return Emit(Op::kSwizzle, operands);
}

Value Builder::Construct(TypeId type, Values elements) {
  if (elements.size() == 1 && TypeOf(elements[0]) == type) return elements[0];
  if (std::ranges::all_of(elements, [&](Value element) { return module_.IsKnown(element); })) {
    return Fold(module_, Op::kConstruct, type, elements).value;
  }
  return Emit(Op::kConstruct, type, elements);
}

Value Builder::Convert(TypeId type, Value value) {
  if (TypeOf(value) == type) return value;
  if (module_.IsKnown(value)) {
    if (const Value folded = Fold(module_, Op::kConvert, type, {value}).value) return folded;
  }
  const Type info = types()[type];
  if (!info.is_matrix()) return Emit(Op::kConvert, type, {value});
  ValueList columns;
  for (uint32_t column = 0; column < info.count; ++column) {
    columns.push_back(Convert(info.element, Extract(value, column)));
  }
  return Construct(type, columns);
}

Value Builder::Bitcast(TypeId type, Value value) {
  if (TypeOf(value) == type) return value;
  if (module_.IsKnown(value)) {
    if (const Value folded = Fold(module_, Op::kBitcast, type, {value}).value) return folded;
  }
  return Emit(Op::kBitcast, type, {value});
}

Value Builder::Var(TypeId type, Value initial) {
  return Emit(Op::kVar, types().Pointer(Space::kFunction, type), Values(&initial, initial ? 1 : 0));
}

Value Builder::QueryTexture(Op op, Value texture, Value level) {
  ValueList operands(kTextureOperandCount);
  operands[kTexture] = texture;
  operands[kLevel] = level;
  return Emit(op, operands);
}

Value Builder::Call(FunctionId callee, Values arguments) {
  ValueList operands = {callee};
  operands.insert(operands.end(), arguments.begin(), arguments.end());
  return Emit(Op::kCall, module_[callee].result_type, operands);
}

InstId Builder::If(Value condition, TypeId result) {
  const InstId inst = Emit(Op::kIf, result, {condition}).inst();
  function().AddBlock(inst, function().AddBlock(inst));
  return inst;
}

InstId Builder::Loop(Flags flags) {
  const InstId inst = Emit(Op::kLoop, kVoid, {}, flags).inst();
  function().AddBlock(inst, function().AddBlock(inst));
  return inst;
}

InstId Builder::Switch(Value selector) { return Emit(Op::kSwitch, kVoid, {selector}).inst(); }

BlockId Builder::AddCase(InstId switch_inst, Values labels, bool is_default) {
  const BlockId block = function().AddBlock(switch_inst, function().last_block(switch_inst));
  function().SetLabels(block, labels, is_default);
  return block;
}

}  // namespace refract::ir
