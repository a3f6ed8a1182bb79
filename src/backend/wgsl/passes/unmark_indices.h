#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// WebGPU keeps every index in bounds by itself, so the output needs no clamp.
//
//   Before:  %p: ptr<storage, f32> = access checked @data, %i
//
//   After:   %p: ptr<storage, f32> = access @data, %i
//
// The flags that ask for WGSL's other guards can stay, because no later pass reads them.
void UnmarkIndices(ir::Module& module);
inline constexpr ir::Pass kUnmarkIndices = {
    .name = "unmark_indices", .run = UnmarkIndices, .clears = ir::kCheckedIndices};

}  // namespace refract::wgsl_writer
