// Connects a fragment function's inputs to the vertex function, and its outputs to the attachments,
// as Metal does when it makes a render pipeline. Only the MSL's own attributes decide this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/metal_cpu/render_state.h"
#include "runtime/metal_cpu/signature.h"

namespace refract::runtime::metal_cpu {

// Where one input of a fragment function comes from.
struct FragmentInput {
  enum class Source : uint8_t {
    kVertexOutput,
    kColor,
    kPosition,
    kBarycentrics,
    kFrontFacing,
    kPrimitiveId,
    kAmplificationId,
    kSampleId,
    kSampleMask,
    kSampleMaskAfterDepth,
    kLane,
    kSimdWidth,
  };
  enum class Interpolation : uint8_t { kPerspective, kLinear, kFlat };
  enum class Sampling : uint8_t { kCenter, kCentroid, kSample };

  Source source = Source::kVertexOutput;
  size_t index = 0;  // Of the vertex function's output, or of the color attachment.
  Interpolation interpolation = Interpolation::kPerspective;
  Sampling sampling = Sampling::kCenter;
};

// An output is known by its position in Function::outputs.
struct FragmentLinkage {
  struct Color {
    const ColorTarget* target = nullptr;
    size_t output = 0;
    std::optional<size_t> second_output;
  };
  // What [[depth(less)]] or [[depth(greater)]] says of the depth that the function returns.
  enum class DepthPromise : uint8_t { kAny, kLess, kGreater };

  std::vector<FragmentInput> inputs;  // One for each of Function::inputs.
  bool runs_per_sample = false;
  std::vector<Color> colors;  // An output that has no attachment is left out.
  std::optional<size_t> sample_mask;
  std::optional<size_t> depth;
  DepthPromise depth_promise = DepthPromise::kAny;
};

// Throws DriverError where Metal would refuse to make the pipeline. The result points into `state`.
FragmentLinkage Link(const Function& vertex, const Function& fragment, const RenderState& state);

}  // namespace refract::runtime::metal_cpu
