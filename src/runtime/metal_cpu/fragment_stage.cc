#include "runtime/metal_cpu/fragment_stage.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "base/error.h"
#include "runtime/metal_cpu/child_process.h"
#include "runtime/metal_cpu/guarded_memory.h"
#include "runtime/metal_cpu/primitive_setup.h"
#include "runtime/metal_cpu/varyings.h"

namespace refract::runtime::metal_cpu {
namespace {

using raster::Pixel;
using raster::Point;
using raster::SampleMask;

constexpr unsigned kWholeQuad = (1u << abi::kQuadWidth) - 1;

bool Has(uint32_t mask, uint32_t index) { return (mask >> index & 1) != 0; }

// Returns the samples that pass the stencil test and the depth test. A depth that the function
// returned is not clamped, so MSL that needs a clamp must have its own.
SampleMask Test(const RenderState& state, const Triangle& triangle, Pixel pixel, SampleMask mask,
                std::optional<double> returned = std::nullopt) {
  if (!state.depth) return mask;
  for (uint32_t sample = 0; sample < state.samples; ++sample) {
    if (!Has(mask, sample)) continue;
    const Point point = pixel.At(raster::SamplePositions(state.samples)[sample]);
    const double depth = returned.value_or(triangle.interpolator.ClampedDepth(point));
    if (!state.test.Apply(*state.depth, pixel, sample, depth, triangle.faces_front))
      mask &= ~(1u << sample);
  }
  return mask;
}

// One pixel of a quad.
struct Fragment {
  uint32_t lane = 0;
  Pixel pixel;
  SampleMask covered = 0;
  SampleMask alive = 0;  // The covered samples, less those that failed an early depth test.
};

class FragmentStage {
 public:
  FragmentStage(const Function& function, const BoundFunction& bound,
                const FragmentLinkage& linkage, const RenderState& state,
                const VertexStage& vertices)
      : function_(function),
        linkage_(linkage),
        state_(state),
        vertices_(vertices),
        samples_(raster::SamplePositions(state.samples)),
        threads_(bound, {abi::kQuadWidth, 1, 1}) {
    abi::Context& context = bound.context;
    context.sample_count = state.samples;
    for (size_t sample = 0; sample < samples_.size(); ++sample) {
      context.sample_positions[sample][0] = static_cast<float>(samples_[sample].x);
      context.sample_positions[sample][1] = static_cast<float>(samples_[sample].y);
    }
    for (size_t lane = 0; lane < abi::kQuadWidth; ++lane) {
      inputs_[lane].resize(function.inputs.size());
      outputs_[lane].resize(function.outputs.size());
      // An attachment's channel is undefined if the color has too few lanes for it.
      FillWithGarbage(std::as_writable_bytes(std::span(outputs_[lane])));
      context.inputs[lane] = inputs_[lane].data();
      context.outputs[lane] = outputs_[lane].data();
    }
  }

  void Draw(const Triangle& triangle) {
    // Quads start at even coordinates.
    const raster::Rectangle bounds = triangle.coverage.bounds();
    for (uint32_t y = bounds.top & ~1u; y < bounds.bottom; y += 2) {
      for (uint32_t x = bounds.left & ~1u; x < bounds.right; x += 2) DrawQuad(triangle, {x, y});
    }
  }

 private:
  using Quad = std::array<Fragment, abi::kQuadWidth>;

  void DrawQuad(const Triangle& triangle, Pixel corner) {
    Quad quad;
    for (uint32_t lane = 0; lane < quad.size(); ++lane) {
      const Pixel pixel = {corner.x + lane % 2, corner.y + lane / 2};
      const SampleMask covered = triangle.coverage.At(pixel);
      const bool early = function_.early_fragment_tests;
      quad[lane] = {lane, pixel, covered, early ? Test(state_, triangle, pixel, covered) : covered};
    }
    if (!linkage_.runs_per_sample) return Shade(triangle, quad, 0, ~SampleMask{0});
    for (uint32_t sample = 0; sample < state_.samples; ++sample) {
      Shade(triangle, quad, sample, 1u << sample);
    }
  }

  // Runs the function once in each pixel. Its results go to the samples of `targets`.
  void Shade(const Triangle& triangle, const Quad& quad, uint32_t sample, SampleMask targets) {
    unsigned helpers = 0;
    for (const Fragment& fragment : quad) {
      if ((fragment.alive & targets) == 0) helpers |= 1u << fragment.lane;
    }
    if (helpers == kWholeQuad) return;
    for (const Fragment& fragment : quad) {
      std::ranges::transform(
          linkage_.inputs, inputs_[fragment.lane].begin(),
          [&](const FragmentInput& input) { return ValueOf(input, triangle, fragment, sample); });
    }
    helpers = threads_.Run(helpers);
    for (const Fragment& fragment : quad) {
      if (Has(helpers, fragment.lane)) continue;
      Merge(triangle, fragment.pixel, fragment.alive & targets, outputs_[fragment.lane]);
    }
  }

  abi::Value ValueOf(const FragmentInput& input, const Triangle& triangle, const Fragment& fragment,
                     uint32_t sample) const {
    using enum FragmentInput::Source;
    switch (input.source) {
      case kVertexOutput:
        return Interpolate(input, triangle, fragment, sample);
      case kColor:
        if (!state_.scissor.Contains(fragment.pixel)) return {};
        return ToValue(state_.colors[input.index]->attachment.Load(fragment.pixel, sample));
      case kPosition: {
        // Unlike Vulkan, Metal gives the center even to a function that runs for each sample.
        const Point center = fragment.pixel.center();
        return {{center.x, center.y, triangle.interpolator.Depth(center),
                 triangle.interpolator.InverseW(center)}};
      }
      case kBarycentrics: {
        const raster::Weights weights = WeightsOf(input, triangle, fragment, sample);
        return {{weights[0], weights[1], weights[2]}};
      }
      case kFrontFacing:
        return ToValue(triangle.faces_front ? 1 : 0);
      case kPrimitiveId:
        return ToValue(triangle.primitive.id);
      case kAmplificationId:
        return ToValue(0);  // A draw has one view.
      case kSampleId:
        return ToValue(sample);
      case kSampleMask:
        return ToValue(fragment.covered);
      case kSampleMaskAfterDepth:
        return ToValue(fragment.alive);
      case kLane:
        return ToValue(fragment.lane);
      case kSimdWidth:
        return ToValue(abi::kSimdWidth);
    }
    InternalError("unknown source of a fragment input");
  }

  raster::Weights WeightsOf(const FragmentInput& input, const Triangle& triangle,
                            const Fragment& fragment, uint32_t sample) const {
    Point point = fragment.pixel.center();
    if (input.sampling == FragmentInput::Sampling::kCentroid) {
      point = raster::Centroid(fragment.pixel, fragment.covered, samples_);
    } else if (input.sampling == FragmentInput::Sampling::kSample) {
      point = fragment.pixel.At(samples_[sample]);
    }
    return input.interpolation == FragmentInput::Interpolation::kLinear
               ? triangle.interpolator.OnScreen(point)
               : triangle.interpolator.InPerspective(point);
  }

  abi::Value Interpolate(const FragmentInput& input, const Triangle& triangle,
                         const Fragment& fragment, uint32_t sample) const {
    const auto at_corner = [&](size_t corner) -> const abi::Value& {
      return vertices_.OutputsOf(triangle.primitive.vertices[corner])[input.index];
    };
    if (input.interpolation == FragmentInput::Interpolation::kFlat ||
        triangle.primitive.kind == Primitive::Kind::kPoint) {
      return at_corner(0);
    }
    const raster::Weights weights = WeightsOf(input, triangle, fragment, sample);
    abi::Value value{};
    for (size_t corner = 0; corner < weights.size(); ++corner) {
      const abi::Value& known = at_corner(corner);
      for (size_t lane = 0; lane < abi::kMaxLanes; ++lane) {
        value.lanes[lane] += weights[corner] * known.lanes[lane];
      }
    }
    return value;
  }

  void Merge(const Triangle& triangle, Pixel pixel, SampleMask mask,
             std::span<const abi::Value> outputs) const {
    if (linkage_.sample_mask) {
      mask &= static_cast<SampleMask>(outputs[*linkage_.sample_mask].lanes[0]);
    }
    if (linkage_.depth) {
      const double depth = outputs[*linkage_.depth].lanes[0];
      CheckDepthPromise(triangle, pixel, depth);
      mask = Test(state_, triangle, pixel, mask, depth);
    } else if (!function_.early_fragment_tests) {
      mask = Test(state_, triangle, pixel, mask);
    }
    for (uint32_t sample = 0; sample < state_.samples; ++sample) {
      if (!Has(mask, sample)) continue;
      for (const auto& [target, output, second_output] : linkage_.colors) {
        const raster::Attachment& attachment = target->attachment;
        const raster::BlendOperands operands = {
            ToColor(outputs[output]), ToColor(outputs[second_output.value_or(output)]),
            attachment.Load(pixel, sample), state_.blend_constant};
        attachment.Store(pixel, sample,
                         raster::Blend(target->state, attachment.format(), operands));
      }
    }
  }

  // The function may compare with the depth of its [[position]] either before or after a clamp.
  void CheckDepthPromise(const Triangle& triangle, Pixel pixel, double returned) const {
    using enum FragmentLinkage::DepthPromise;
    const auto given = static_cast<float>(triangle.interpolator.Depth(pixel.center()));
    const auto clamped = static_cast<float>(triangle.interpolator.ClampedDepth(pixel.center()));
    if (linkage_.depth_promise == kLess && returned > std::max(given, clamped)) {
      RaiseTrap("a [[depth(less)]] that is greater than the fragment's own depth");
    }
    if (linkage_.depth_promise == kGreater && returned < std::min(given, clamped)) {
      RaiseTrap("a [[depth(greater)]] that is less than the fragment's own depth");
    }
  }

  const Function& function_;
  const FragmentLinkage& linkage_;
  const RenderState& state_;
  const VertexStage& vertices_;
  std::span<const Point> samples_;
  Threadgroup threads_;
  std::array<std::vector<abi::Value>, abi::kQuadWidth> inputs_;
  std::array<std::vector<abi::Value>, abi::kQuadWidth> outputs_;
};

}  // namespace

void RunFragmentStage(const Function& function, const BoundFunction& bound,
                      const FragmentLinkage& linkage, const RenderState& state,
                      const VertexStage& vertices, std::span<const Primitive> primitives) {
  FragmentStage stage(function, bound, linkage, state, vertices);
  for (const Primitive& primitive : primitives) {
    if (const std::optional<Triangle> triangle = SetUp(primitive, vertices, state))
      stage.Draw(*triangle);
  }
}

void DrawWithoutFunction(const RenderState& state, const VertexStage& vertices,
                         std::span<const Primitive> primitives) {
  for (const Primitive& primitive : primitives) {
    const std::optional<Triangle> triangle = SetUp(primitive, vertices, state);
    if (!triangle) continue;
    const raster::Rectangle bounds = triangle->coverage.bounds();
    for (uint32_t y = bounds.top; y < bounds.bottom; ++y) {
      for (uint32_t x = bounds.left; x < bounds.right; ++x)
        Test(state, *triangle, {x, y}, triangle->coverage.At({x, y}));
    }
  }
}

}  // namespace refract::runtime::metal_cpu
