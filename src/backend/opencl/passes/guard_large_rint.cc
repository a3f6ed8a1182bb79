#include "backend/opencl/passes/guard_large_rint.h"

#include <cmath>

#include "base/numbers.h"
#include "ir/rewrite.h"

namespace refract::opencl {

void GuardLargeRint(ir::Module& module) {
  ir::ForEach(module, {Op::kRoundEven}, [](ir::Builder& builder, ir::InstId inst) {
    const ir::Type type = builder.TypeInfo(inst);
    if (type.is_vector()) return;
    const Value x = builder.function().operand(inst, 0);
    const double whole_from = std::ldexp(1.0, static_cast<int>(FloatPrecision(type.bits)) - 1);
    const Value is_small =
        builder.Emit(Op::kLt, {builder.Emit(Op::kAbs, {x}), builder.FloatLike(x, whole_from)});
    const Value safe = builder.Emit(Op::kSelect, {is_small, x, builder.Like(x, 0)});
    builder.function().Rewrite(inst, Op::kSelect,
                               {is_small, builder.Emit(Op::kRoundEven, {safe}), x});
  });
}

}  // namespace refract::opencl
