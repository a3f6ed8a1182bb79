// Metal numbers its comparisons, stencil operations, blend operations and cull modes as we do.
#include "runtime/metal/fixed_function.h"

#include <array>

#include "base/concat.h"
#include "runtime/metal/formats.h"

namespace refract::runtime::metal {
namespace {

using objc::Ref;

// Metal has two more factors, for the constant's alpha, before those of the second source.
mtl::BlendFactor FactorOf(BlendFactor factor) {
  const auto number = static_cast<mtl::UInteger>(factor);
  return mtl::BlendFactor{factor < BlendFactor::kSecondSource ? number : number + 2};
}

// Metal has red in the highest bit.
mtl::ColorWriteMask WriteMaskOf(uint8_t channels) {
  mtl::UInteger mask = 0;
  for (int channel = 0; channel < 4; ++channel) mask = mask << 1 | (channels >> channel & 1);
  return mtl::ColorWriteMask{mask};
}

Ref<mtl::StencilDescriptor> DescribeFace(const StencilState& stencil,
                                         const StencilState::Face& face) {
  auto descriptor = mtl::New<mtl::StencilDescriptor>();
  const auto operation = [](StencilOperation ours) {
    return static_cast<mtl::StencilOperation>(ours);
  };
  Send(descriptor, mtl::kSetStencilCompareFunction,
       static_cast<mtl::CompareFunction>(face.compare));
  Send(descriptor, mtl::kSetStencilFailureOperation, operation(face.fail));
  Send(descriptor, mtl::kSetDepthFailureOperation, operation(face.depth_fail));
  Send(descriptor, mtl::kSetDepthStencilPassOperation, operation(face.pass));
  Send(descriptor, mtl::kSetReadMask, stencil.read_mask);
  Send(descriptor, mtl::kSetWriteMask, stencil.write_mask);
  return descriptor;
}

// Metal refuses a state that tests a value which the frame lacks.
Ref<mtl::DepthStencilState> CreateDepthState(const Context& context, const TexelFormat& format,
                                             const DrawState& state) {
  const auto descriptor = mtl::New<mtl::DepthStencilDescriptor>();
  if (format.is_depth()) {
    Send(descriptor, mtl::kSetDepthCompareFunction,
         static_cast<mtl::CompareFunction>(state.depth.compare));
    Send(descriptor, mtl::kSetDepthWriteEnabled, state.depth.writes);
  }
  if (format.has_stencil()) {
    Send(descriptor, mtl::kSetFrontFaceStencil, DescribeFace(state.stencil, state.stencil.front));
    Send(descriptor, mtl::kSetBackFaceStencil, DescribeFace(state.stencil, state.stencil.back));
  }
  auto made = Send(context.device(), mtl::kNewDepthStencilState, descriptor);
  if (made == nullptr) throw OutOfMemory("Metal could not make a depth state");
  return made;
}

}  // namespace

mtl::PrimitiveType PrimitiveTypeOf(Topology topology) {
  using enum mtl::PrimitiveType;
  // These names follow the order of Topology's enumerators.
  constexpr std::array kTypes = {kTriangle, kPoint, kLine, kLineStrip, kTriangleStrip};
  return kTypes.at(static_cast<size_t>(topology));
}

void DescribeColor(mtl::RenderPipelineColorAttachmentDescriptor* color, const TexelFormat& format,
                   const ColorState& state) {
  Send(color, mtl::kSetColorFormat, PixelFormatOf(format));
  Send(color, mtl::kSetColorWriteMask, WriteMaskOf(state.write_mask));
  if (!state.blends()) return;
  if (format.component() != ScalarType::kF32) {
    throw Unsupported(Concat("Metal cannot blend the format ", format.name));
  }
  Send(color, mtl::kSetBlendingEnabled, true);
  Send(color, mtl::kSetSourceRGBBlendFactor, FactorOf(state.color.source));
  Send(color, mtl::kSetDestinationRGBBlendFactor, FactorOf(state.color.destination));
  Send(color, mtl::kSetRgbBlendOperation, static_cast<mtl::BlendOperation>(state.color.operation));
  Send(color, mtl::kSetSourceAlphaBlendFactor, FactorOf(state.alpha.source));
  Send(color, mtl::kSetDestinationAlphaBlendFactor, FactorOf(state.alpha.destination));
  Send(color, mtl::kSetAlphaBlendOperation,
       static_cast<mtl::BlendOperation>(state.alpha.operation));
}

void EncodeState(const Context& context, mtl::RenderCommandEncoder* encoder,
                 const Drawing& drawing) {
  const DrawState& state = drawing.state;
  // Metal's coordinates and its default viewport are WebGPU's, but its default winding is not.
  Send(encoder, mtl::kSetFrontFacingWinding,
       state.front_is_clockwise ? mtl::Winding::kClockwise : mtl::Winding::kCounterClockwise);
  Send(encoder, mtl::kSetCullMode, static_cast<mtl::CullMode>(state.cull));
  if (state.viewport) {
    const auto [x, y, width, height, min_depth, max_depth] = *state.viewport;
    Send(encoder, mtl::kSetViewport, mtl::Viewport{x, y, width, height, min_depth, max_depth});
  }
  if (state.scissor) {
    const auto [x, y, width, height] = *state.scissor;
    Send(encoder, mtl::kSetScissorRect, mtl::ScissorRect{x, y, width, height});
  }
  const auto [red, green, blue, alpha] = state.blend_constant;
  Send(encoder, mtl::kSetBlendColor, red, green, blue, alpha);
  if (drawing.depth == nullptr) return;
  Send(encoder, mtl::kSetDepthStencilState,
       CreateDepthState(context, *drawing.depth->description().format, state));
  Send(encoder, mtl::kSetStencilReferenceValue, state.stencil.reference);
  Send(encoder, mtl::kSetDepthBias, static_cast<float>(state.depth.bias), state.depth.slope_bias,
       /*clamp=*/0.0F);
}

}  // namespace refract::runtime::metal
