// Rasterizes primitives, runs a fragment function on them, and merges its results into
// the attachments.
//
// The function runs on quads of 2 by 2 pixels, so that it can take derivatives. A pixel of the quad
// that the triangle misses still gets a thread. That is a helper, and all that it writes is
// dropped.
#pragma once

#include <span>

#include "runtime/metal_cpu/assembly.h"
#include "runtime/metal_cpu/fragment_linkage.h"
#include "runtime/metal_cpu/render_state.h"
#include "runtime/metal_cpu/scheduler.h"
#include "runtime/metal_cpu/vertex_stage.h"

namespace refract::runtime::metal_cpu {

// Draws the primitives in order. Call this only within RunInChildProcess.
void RunFragmentStage(const Function& function, const BoundFunction& bound,
                      const FragmentLinkage& linkage, const RenderState& state,
                      const VertexStage& vertices, std::span<const Primitive> primitives);

// Draws them with no fragment function, which changes only the depths and the stencils.
void DrawWithoutFunction(const RenderState& state, const VertexStage& vertices,
                         std::span<const Primitive> primitives);

}  // namespace refract::runtime::metal_cpu
