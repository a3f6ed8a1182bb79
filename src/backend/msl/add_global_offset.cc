#include "backend/msl/add_global_offset.h"

#include "ir/rewrite.h"

namespace refract::msl {

using ir::Op;

void AddGlobalOffset(ir::Module& module) {
  ir::ForEach(module, {Op::kOffsetGlobalId}, [](ir::Builder& builder, ir::InstId inst) {
    builder.function().Rewrite(inst, Op::kAdd,
                               {builder.Emit(Op::kGlobalId), builder.Emit(Op::kGlobalOffset)});
  });
}

}  // namespace refract::msl
