#include "backend/spirv/disguise_byte_swaps.h"

#include "ir/rewrite.h"

namespace refract::spirv {
namespace {

using ir::Op;
using ir::Value;

// More masks and conversions than anyone puts round one shift. It keeps the search short.
constexpr int kLongestChain = 8;

// Whether the value is one of `shifts` of a 16-bit integer, with only masks and conversions
// between.
bool IsShiftedShort(const ir::Builder& builder, Value value, const ir::OpSet& shifts) {
  const ir::Function& function = builder.function();
  bool is_shifted = false;
  for (int step = 0; step < kLongestChain; ++step) {
    if (is_shifted && builder.TypeInfo(value).bits == 16) return true;
    if (!value.inst()) return false;
    const ir::InstId inst = value.inst();
    const Op op = function.op(inst);
    if (!shifts.Has(op) && op != Op::kAnd && op != Op::kConvert) return false;
    is_shifted |= shifts.Has(op);
    const bool mask_is_first = op == Op::kAnd && function.operand(inst, 0).constant();
    value = function.operand(inst, mask_is_first ? 1 : 0);
  }
  return false;
}

bool AreHalvesOfASwap(const ir::Builder& builder, Value left, Value right) {
  return IsShiftedShort(builder, left, {Op::kShl, Op::kShlMasked}) &&
         IsShiftedShort(builder, right, {Op::kShr, Op::kShrMasked});
}

}  // namespace

void DisguiseByteSwaps(ir::Module& module) {
  ir::ForEach(module, {Op::kOr, Op::kXor}, [&](ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    if (!module.types[function[inst].type].of_integers()) return;
    const Value x = function.operand(inst, 0);
    const Value y = function.operand(inst, 1);
    if (!AreHalvesOfASwap(builder, x, y) && !AreHalvesOfASwap(builder, y, x)) return;

    Value excess = builder.Emit(Op::kAnd, {x, y});
    if (function.op(inst) == Op::kXor) excess = builder.Emit(Op::kAdd, {excess, excess});
    function.Rewrite(inst, Op::kSub, {builder.Emit(Op::kAdd, {x, y}), excess});
  });
}

}  // namespace refract::spirv
