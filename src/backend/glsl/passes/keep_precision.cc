#include "backend/glsl/passes/keep_precision.h"

#include "ir/op_table.h"
#include "ir/rewrite.h"

namespace refract::glsl {
namespace {

constexpr ir::OpSet kOfLowPrecision = {Op::kUnpack2x16Float, Op::kSampleIndex,
                                       Op::kPointCoordinates};
constexpr ir::OpSet kMayBePrecise =
    ir::OpsIn(ir::Category::kArithmetic, ir::Category::kVector, ir::Category::kMatrix);

}  // namespace

void KeepPrecision(ir::Module& module) {
  ir::ForEach(module, kOfLowPrecision | kMayBePrecise, [](Builder& b, InstId inst) {
    const ir::Inst record = b.function()[inst];
    if (b.function().name_of(inst)) return;
    if (kOfLowPrecision.Has(record.op) || Has(record.flags, Flags::kPrecise))
      b.Named("exact", inst);
  });
}

}  // namespace refract::glsl
