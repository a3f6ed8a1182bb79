#include "backend/kernels/widen_division_range.h"

#include <cmath>
#include <functional>

#include "ir/composites.h"
#include "ir/rewrite.h"

namespace refract::kernels {
namespace {

constexpr double kLargestDivisor = 0x1p126;

bool IsKnownInRange(ir::Module& module, Value divisor) {
  const auto is_huge = [&](Value y) { return std::fabs(*module.FloatOf(y)) > kLargestDivisor; };
  return AllLanes(module, divisor, std::not_fn(is_huge));
}

// If the scaling flushes the dividend to zero, the quotient would have been zero anyway.
void ScaleOperands(ir::Builder& builder, ir::InstId division, Value x, Value y) {
  const Value is_large =
      builder.Emit(Op::kGt, {builder.Emit(Op::kAbs, {y}), builder.FloatLike(y, kLargestDivisor)});
  const Value scale =
      builder.Emit(Op::kSelect, {is_large, builder.FloatLike(y, 0.25), builder.FloatLike(y, 1)});
  builder.function().Rewrite(division, Op::kDiv,
                             {builder.Emit(Op::kMul, {x, scale}, Flags::kPrecise),
                              builder.Emit(Op::kMul, {y, scale}, Flags::kPrecise)});
}

}  // namespace

void WidenDivisionRange(ir::Module& module) {
  ir::ForEach(module, {Op::kDiv}, [&](ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    const ir::Inst division = function[inst];
    if (!Has(division.flags, Flags::kPrecise)) return;
    const ir::TypeId scalar = module.types.ScalarOf(division.type);
    const Value x = function.operand(inst, 0);
    const Value y = function.operand(inst, 1);
    if (scalar == ir::kF32 && !IsKnownInRange(module, y)) ScaleOperands(builder, inst, x, y);
    if (scalar != ir::kF16) return;
    const ir::TypeId wide = module.types.WithScalar(division.type, ir::kF32);
    const Value quotient = builder.Emit(
        Op::kDiv, {builder.Convert(wide, x), builder.Convert(wide, y)}, Flags::kPrecise);
    function.Replace(inst, builder.Convert(division.type, quotient));
  });
}

}  // namespace refract::kernels
