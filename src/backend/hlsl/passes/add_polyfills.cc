#include "backend/hlsl/passes/add_polyfills.h"

#include <string_view>

#include "backend/hlsl/passes/arithmetic_polyfills.h"
#include "backend/text/passes/polyfills.h"
#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/composites.h"
#include "ir/rewrite.h"

namespace refract::hlsl {
namespace {

using enum ir::Op;

constexpr ir::OpSet kOnlyUnsigned = {kCountOneBits, kFirstTrailingBit, kReverseBits,
                                     kSubgroupAnd,  kSubgroupOr,       kSubgroupXor};

std::string_view InterlockedName(Op op) {
  switch (op) {
    case kAtomicAdd:
    case kAtomicSub:
      return "Add";
    case kAtomicMin:
      return "Min";
    case kAtomicMax:
      return "Max";
    case kAtomicAnd:
      return "And";
    case kAtomicLoad:
    case kAtomicOr:
      return "Or";
    case kAtomicXor:
      return "Xor";
    case kAtomicCompareExchange:
      return "CompareExchange";
    default:
      return "Exchange";
  }
}

void ReplaceAtomic(Builder& b, InstId inst, bool is_used) {
  ir::Function& function = b.function();
  const Op op = function.op(inst);
  ValueList arguments = function.operands(inst);
  if (b.TypeInfo(arguments[0]).access == ir::Access::kRead)
    return function.Rewrite(inst, kLoad, arguments);
  if (op == kAtomicLoad) arguments.push_back(b.module().Zero(b.TypeOf(inst)));
  if (op == kAtomicSub) arguments[1] = b.Emit(kNeg, {arguments[1]});
  const std::string_view name = InterlockedName(op);
  if (is_used || name.ends_with("Exchange"))
    arguments.push_back(b.Named("old", b.Var(b.TypeOf(arguments[1]))));
  std::string text = Concat("Interlocked", name, "($0");
  for (size_t index = 1; index < arguments.size(); ++index) Append(text, ", $", index);
  text::CallIntrinsic(b, text + ')', ir::kVoid, arguments);
  is_used ? function.Rewrite(inst, kLoad, {arguments.back()}) : function.Remove(inst);
}

void ComputeUnsigned(Builder& b, InstId inst) {
  if (!b.TypeInfo(inst).of_signed()) return;
  const Value bits =
      b.Bitcast(b.types().UnsignedLike(b.TypeOf(inst)), b.function().operand(inst, 0));
  b.function().Rewrite(inst, kBitcast, {b.Emit(b.function().op(inst), {bits})});
}

void ShuffleFromLane(Builder& b, InstId inst) {
  ir::Function& function = b.function();
  const Op op = function.op(inst);
  const Op step = op == kSubgroupShuffleXor ? kXor : op == kSubgroupShuffleUp ? kSub : kAdd;
  const Value lane = b.Emit(step, {b.Emit(kSubgroupLane), function.operand(inst, 1)});
  function.Rewrite(inst, kSubgroupShuffle, {function.operand(inst, 0), lane});
}

void IncludeOwnLane(Builder& b, InstId inst) {
  const bool adds = b.function().op(inst) == kSubgroupInclusiveAdd;
  const Value x = b.function().operand(inst, 0);
  const Value before = b.Emit(adds ? kSubgroupExclusiveAdd : kSubgroupExclusiveMul, {x});
  b.function().Rewrite(inst, adds ? kAdd : kMul, {before, x});
}

void AccessMatrixByColumns(Builder& b, InstId inst) {
  ir::Function& function = b.function();
  const Value pointer = function.operand(inst, 0);
  const ir::Type type = b.TypeInfo(pointer);
  if (type.space != Space::kStorage || !b.types()[type.element].is_matrix()) return;
  const auto column = [&](Value index) { return b.Emit(kAccess, {pointer, index}); };
  if (function.op(inst) == kLoad) {
    const auto load = [&](Value index) { return b.Load(column(index)); };
    return function.Replace(inst, ir::BuildFromParts(b, type.element, /*as_loop=*/false, load));
  }
  ir::ForEachPart(b, type.element, /*as_loop=*/false, [&](Value index) {
    const Value part = ir::ExtractPart(b, function.operand(inst, 1), index);
    b.Store(column(index), part);
  });
  function.Remove(inst);
}

}  // namespace

void AddPolyfills(ir::Module& module) {
  for (size_t index = 0, count = module.functions.size(); index < count; ++index) {
    ir::Function& function = module[module.functions[index]];
    if (!function.MayUse(ir::kAtomicOps)) continue;
    const IdMap<InstId, uint32_t> uses = ir::CountUses(function);
    ir::ForEach(module, function, ir::kAtomicOps,
                [&](Builder& b, InstId inst) { ReplaceAtomic(b, inst, uses.Get(inst) != 0); });
  }
  ir::ForEach(module, kOnlyUnsigned, ComputeUnsigned);
  ir::ForEach(module, {kSubgroupShuffleXor, kSubgroupShuffleUp, kSubgroupShuffleDown},
              ShuffleFromLane);
  ir::ForEach(module, {kSubgroupInclusiveAdd, kSubgroupInclusiveMul}, IncludeOwnLane);
  ir::ForEach(module, {kLoad, kStore}, AccessMatrixByColumns);
  ir::ForEach(module, {kClamp}, text::ExpandUnorderedClamp);
  AddArithmeticPolyfills(module);
}

}  // namespace refract::hlsl
