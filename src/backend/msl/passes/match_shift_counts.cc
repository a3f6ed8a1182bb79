#include "backend/msl/passes/match_shift_counts.h"

#include "ir/rewrite.h"

namespace refract::msl {

void MatchShiftCounts(ir::Module& module) {
  ir::ForEach(module, {ir::Op::kShl, ir::Op::kShr}, [](ir::Builder& builder, ir::InstId shift) {
    const ir::Type type = builder.TypeInfo(shift);
    const ir::Value count = builder.function().operand(shift, 1);
    if (!type.is_vector() || builder.TypeInfo(count).bits == type.bits) return;
    const ir::TypeId matched = builder.types().WithScalar(builder.TypeOf(count), type.element);
    builder.function().SetOperand(shift, 1, builder.Convert(matched, count));
  });
}

}  // namespace refract::msl
