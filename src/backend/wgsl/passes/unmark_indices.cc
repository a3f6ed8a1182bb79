#include "backend/wgsl/passes/unmark_indices.h"

#include "ir/rewrite.h"
#include "ir/subgroup_matrix.h"

namespace refract::wgsl_writer {

void UnmarkIndices(ir::Module& module) {
  ir::ForEach(module, ir::kMatrixTransfers | ir::OpSet{Op::kAccess, Op::kExtract},
              [](Builder& builder, InstId inst) {
                builder.function().SetFlags(
                    inst, Without(builder.function()[inst].flags, Flags::kChecked));
              });
}

}  // namespace refract::wgsl_writer
