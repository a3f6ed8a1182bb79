#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Metal does not check that a vertex fetch stays inside its buffer, and WebGPU requires that. With
// Options::vertex_buffers, a vertex stage reads its inputs from storage buffers instead.
//
//   Before:  %weight: f32 = load @weight
//
//   After:   %weight: f32 = if %is_inside {
//              %word: u32 = load %place_in_buffer
//              %bits: f32 = bitcast %word
//              yield %bits
//            } else {
//              yield 0.0f
//            }
//
// An attribute that is not wholly inside its buffer reads as (0, 0, 0, 1). Lanes that its format
// lacks have those values too.
//
// Requires:   only entry points load inputs, and they load each one whole.
// Guarantees: if there are vertex buffers, no vertex entry point has an input.
void PullVertices(ir::Module& module, const Options& options);
inline constexpr ir::Pass kPullVertices = {.name = "pull_vertices",
                                           .run = PullVertices,
                                           .needs_no = ir::kDescribedInterface,
                                           .adds = ir::kForeignOps | ir::kArrayLengths};

}  // namespace refract::passes
