#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// WebGPU allows its render stages less than Vulkan does. This pass refuses a vertex stage that has
// side effects or uses subgroups, and a fragment stage that could tell early tests from late ones,
// or a sample's position from its pixel's.
//
// A vertex stage may not even have a writable buffer, so one that nothing writes becomes read-only.
//
//   Before:  global @bones: ptr<storage, array<f32>>
//
//   After:   global @bones: ptr<storage, array<f32>, read>
void FitRenderStages(ir::Module& module);
inline constexpr ir::Pass kFitRenderStages = {.name = "fit_render_stages",
                                              .run = FitRenderStages,
                                              .needs_no = ir::kPointerArguments | ir::kPointerLets};

}  // namespace refract::wgsl_writer
