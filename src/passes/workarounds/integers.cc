#include "passes/workarounds/integers.h"

#include "ir/rewrite.h"
#include "passes/legalize/expand_ops.h"
#include "passes/legalize/wrap_signed_arithmetic.h"

namespace refract::workarounds {

void AvoidSignedOverflow(ir::Module& module) {
  ir::ForEach(module, {Op::kAbs}, [](Builder& b, InstId inst) {
    if (b.TypeInfo(inst).of_signed()) passes::Expand(b, inst);
  });
  passes::WrapSignedArithmetic(module);
}

void FindLeadingBitsUnsigned(ir::Module& module) {
  ir::ForEach(module, {Op::kFirstLeadingBit}, [](Builder& b, InstId inst) {
    if (!b.TypeInfo(inst).of_signed()) return;
    const Value x = b.function().operand(inst, 0);
    const Value unlike_sign = b.Emit(Op::kXor, {x, b.Emit(Op::kShr, {x, b.Like(x, 31)})});
    const Value bits = b.Bitcast(b.types().UnsignedLike(b.TypeOf(x)), unlike_sign);
    b.function().Rewrite(inst, Op::kBitcast, {b.Emit(Op::kFirstLeadingBit, {bits})});
  });
}

void AvoidEqualityWithZero(ir::Module& module) {
  ir::ForEach(module, {Op::kEq}, [&](Builder& b, InstId inst) {
    const Value left = b.function().operand(inst, 0);
    const Value right = b.function().operand(inst, 1);
    if (!b.TypeInfo(left).of_unsigned() || !(module.IsZero(left) || module.IsZero(right))) return;
    const Value x = module.IsZero(right) ? left : right;
    b.function().Rewrite(inst, Op::kLt, {x, b.Like(x, 1)});
  });
}

}  // namespace refract::workarounds
