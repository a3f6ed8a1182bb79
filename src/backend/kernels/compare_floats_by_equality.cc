#include "backend/kernels/compare_floats_by_equality.h"

#include "ir/rewrite.h"

namespace refract::kernels {

void CompareFloatsByEquality(ir::Module& module) {
  ir::ForEach(module, {Op::kNe, Op::kConvert}, [](Builder& b, InstId inst) {
    ir::Function& function = b.function();
    const Value x = function.operand(inst, 0);
    if (!b.TypeInfo(x).of_floats() || !b.TypeInfo(inst).of_bools()) return;
    const Value y = function.op(inst) == Op::kNe ? function.operand(inst, 1) : b.Like(x, 0);
    function.Rewrite(inst, Op::kNot, {b.Emit(Op::kEq, {x, y})});
  });
}

}  // namespace refract::kernels
