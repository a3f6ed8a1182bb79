#include "ir/folder.h"

#include <algorithm>
#include <cmath>

#include "ir/builder.h"
#include "ir/op_table.h"
#include "ir/ops/lanes.h"

namespace refract::ir {
namespace {

Folded Fail(FoldError error) { return {.error = error}; }

uint64_t BitsOf(const Module& module, Value scalar) {
  return module.constants[scalar.constant()].bits;
}

// Makes a composite of `element(0)`, `element(1)` and so on, which may fail.
template <typename Element>
Folded FoldElements(Module& module, TypeId type, Element element) {
  ValueList elements;
  for (uint32_t index = 0; index < module.types[type].count; ++index) {
    const Folded folded = element(index);
    if (!folded.value) return folded;
    elements.push_back(folded.value);
  }
  return {module.Composite(type, elements)};
}

Folded FoldLanewise(Module& module, const OpInfo& info, TypeId result, Values operands) {
  const Type type = module.types[result];
  if (type.is_composite()) {
    return FoldElements(module, result, [&](uint32_t index) {
      ValueList lane;
      for (const Value operand : operands) lane.push_back(module.Element(operand, index));
      return FoldLanewise(module, info, type.element, lane);
    });
  }
  Lanes lanes = {.result = {type.kind, type.bits}};
  for (size_t index = 0; index < operands.size(); ++index) {
    const Constant constant = module.constants[operands[index].constant()];
    const Type operand_type = module.types[constant.type];
    lanes.operands[index] = {operand_type.kind, operand_type.bits, constant.bits};
  }
  info.fold(lanes);
  if (lanes.error != FoldError::kNone) return Fail(lanes.error);
  return {module.Bits(result, lanes.result.bits)};
}

Folded FoldConstruct(Module& module, TypeId result, Values operands) {
  if (!module.types[result].is_vector()) return {module.Composite(result, operands)};
  ValueList lanes;
  for (const Value operand : operands) {
    for (uint32_t lane = 0; lane < module.types[module.TypeOf(operand)].lanes(); ++lane) {
      lanes.push_back(module.Element(operand, lane));
    }
  }
  return {module.Composite(result, lanes)};
}

Folded FoldExtract(Module& module, Value composite, Value index) {
  const uint64_t position = static_cast<uint64_t>(*module.IntegerOf(index));
  if (position >= module.types[module.TypeOf(composite)].count) return Fail(FoldError::kOutOfRange);
  if (module.types.IsUnion(module.TypeOf(composite)) && position != BitsOf(module, composite))
    return Fail(FoldError::kNotFoldable);
  return {module.Element(composite, static_cast<uint32_t>(position))};
}

// Lanes are laid out from the lowest byte, as on every target.
Folded FoldBitcast(Module& module, TypeId result, Value operand) {
  const Type from = module.types[module.TypeOf(operand)];
  const Type to = module.types[result];
  const auto fold_lane = [&](uint32_t lane) -> Folded {
    uint64_t bits = 0;
    for (uint32_t bit = 0; bit < to.bits; bit += std::min(from.bits, to.bits)) {
      const uint32_t at = (lane * to.bits) + bit;
      bits |= BitsOf(module, module.Element(operand, at / from.bits)) >> (at % from.bits) << bit;
    }
    bits &= LowBits(to.bits);
    if (to.of_floats() && !std::isfinite(DecodeFloat(bits, to.bits)))
      return Fail(FoldError::kNotFinite);
    return {module.Bits(module.types.ScalarOf(result), bits)};
  };
  return to.is_vector() ? FoldElements(module, result, fold_lane) : fold_lane(0);
}

Folded FoldSelect(Module& module, TypeId result, Values operands) {
  const auto choose = [&](uint32_t lane) {
    return operands[module.IsZero(module.Element(operands[0], lane)) ? 2 : 1];
  };
  if (module.TypeOf(operands[0]) == kBool) return {choose(0)};
  return FoldElements(module, result,
                      [&](uint32_t lane) { return Folded{module.Element(choose(lane), lane)}; });
}

}  // namespace

bool IsFoldable(Op op) {
  static constexpr OpSet kFoldedHere =
      OpsIn(Category::kComposite, Category::kConversion) - OpSet{Op::kLet};
  return kFoldedHere.Has(op) || Info(op).fold != nullptr || Info(op).expand != nullptr;
}

Folded Fold(Module& module, Op op, TypeId result, Values operands) {
  switch (op) {
    case Op::kConstruct:
      return FoldConstruct(module, result, operands);
    case Op::kSplat:
      return {module.Composite(result, ValueList(module.types[result].count, operands[0]))};
    case Op::kExtract:
      return FoldExtract(module, operands[0], operands[1]);
    case Op::kInsert:
      if (module.types.IsUnion(result)) return Fail(FoldError::kNotFoldable);
      return FoldElements(module, result, [&](uint32_t index) {
        return Folded{index == BitsOf(module, operands[1]) ? operands[2]
                                                           : module.Element(operands[0], index)};
      });
    case Op::kSwizzle:
      return FoldElements(module, result, [&](uint32_t lane) {
        return FoldExtract(module, operands[0], operands[lane + 1]);
      });
    case Op::kSelect:
      return FoldSelect(module, result, operands);
    case Op::kBitcast:
      return FoldBitcast(module, result, operands[0]);
    default:
      break;
  }
  const OpInfo& info = Info(op);
  if (info.fold != nullptr) return FoldLanewise(module, info, result, operands);
  if (info.expand == nullptr) return Fail(FoldError::kNotFoldable);
  Builder evaluator(module);
  const Value value = info.expand(evaluator, result, operands);
  return evaluator.fold_error() == FoldError::kNone ? Folded{value} : Fail(evaluator.fold_error());
}

}  // namespace refract::ir
