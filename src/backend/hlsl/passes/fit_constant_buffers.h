#pragma once

#include "ir/pass.h"

namespace refract::hlsl {

// A constant buffer keeps its type if padding can give that the source's layout; see
// constant_layout.h. Any other is declared as rows of words, and each load computes its own offset,
// as read_uniforms_as_words.h shows.
//
// Guarantees: the type of each uniform variable fits a constant buffer.
void FitConstantBuffers(ir::Module& module);
inline constexpr ir::Pass kFitConstantBuffers = {
    .name = "fit_constant_buffers",
    .run = FitConstantBuffers,
    .needs_no = ir::kPointerArguments | ir::kBufferCopies | ir::kCheckedIndices |
                ir::kKernelParameters | ir::kUnplacedArguments,
    .adds = ir::kForeignOps | ir::kIndexedValues | ir::kOpsToPolyfill};

}  // namespace refract::hlsl
