// Makes a primitive ready to be drawn. A point or a line is drawn as a triangle too, with a square
// or a parallelogram as its coverage.
#pragma once

#include <optional>

#include "runtime/metal_cpu/assembly.h"
#include "runtime/metal_cpu/raster/coverage.h"
#include "runtime/metal_cpu/raster/interpolation.h"
#include "runtime/metal_cpu/render_state.h"
#include "runtime/metal_cpu/vertex_stage.h"

namespace refract::runtime::metal_cpu {

struct Triangle {
  const Primitive& primitive;
  raster::Coverage coverage;
  raster::Interpolator interpolator;
  bool faces_front = true;
};

// Returns nothing if the primitive is clipped away, culled, or seen edge on.
std::optional<Triangle> SetUp(const Primitive& primitive, const VertexStage& vertices,
                              const RenderState& state);

}  // namespace refract::runtime::metal_cpu
