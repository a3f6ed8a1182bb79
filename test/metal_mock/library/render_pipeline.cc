#include "metal_mock/library/render_pipeline.h"

#include <algorithm>
#include <cstdint>

#include "metal_mock/library/device.h"
#include "metal_mock/library/foundation.h"

namespace metal_mock {
namespace {

using refract::ScalarType;
using refract::Stage;

struct Attribute : Object {
  using Api = mtl::VertexAttributeDescriptor;
  mtl::VertexFormat format{};
  UInteger buffer_index = 0;
};
using Attributes = DescriptorArray<mtl::VertexAttributeDescriptorArray, Attribute, 31>;

struct Layout : Object {
  using Api = mtl::VertexBufferLayoutDescriptor;
  UInteger stride = 0;
  mtl::VertexStepFunction step = mtl::VertexStepFunction::kPerVertex;
  UInteger step_rate = 1;
};
using Layouts = DescriptorArray<mtl::VertexBufferLayoutDescriptorArray, Layout, 31>;

struct VertexDescriptor : Object {
  using Api = mtl::VertexDescriptor;
  Shared<Attributes> attributes = std::make_shared<Attributes>();
  Shared<Layouts> layouts = std::make_shared<Layouts>();
};

struct Color : Object {
  using Api = mtl::RenderPipelineColorAttachmentDescriptor;
  mtl::PixelFormat format{};
  bool blends = false;
  mtl::BlendFactor source = mtl::BlendFactor::kOne, source_alpha = mtl::BlendFactor::kOne;
  mtl::BlendFactor destination{}, destination_alpha{};
  mtl::BlendOperation operation{}, alpha_operation{};
  mtl::ColorWriteMask write_mask = mtl::ColorWriteMask::kAll;
};
using Colors =
    DescriptorArray<mtl::RenderPipelineColorAttachmentDescriptorArray, Color, kColorAttachments>;

struct RenderPipelineDescriptor : Object {
  using Api = mtl::RenderPipelineDescriptor;
  Shared<Function> vertex, fragment;
  Shared<VertexDescriptor> inputs = std::make_shared<VertexDescriptor>();
  Shared<Colors> colors = std::make_shared<Colors>();
  mtl::PixelFormat depth{}, stencil{};
  UInteger samples = 1;
};

runtime::VertexInput Decode(mtl::VertexFormat format) {
  using enum mtl::VertexFormat;
  using enum ScalarType;
  using Packing = runtime::VertexInput::Packing;
  if (format == kUChar4NormalizedBgra)
    return {.scalar = kU8, .lanes = 4, .normalized = true, .packing = Packing::kBgra};
  if (format == kInt1010102Normalized || format == kUInt1010102Normalized) {
    return {.scalar = format == kInt1010102Normalized ? kI32 : kU32,
            .lanes = 4,
            .normalized = true,
            .packing = Packing::k1010102};
  }
  // Each kind has a format of one lane, and elsewhere a run of those with two, three and four.
  struct Kind {
    mtl::VertexFormat one, two;
    ScalarType scalar;
    bool normalized = false;
  };
  constexpr Kind kKinds[] = {{kUChar, kUChar2, kU8},
                             {kChar, kChar2, kI8},
                             {kUCharNormalized, kUChar2Normalized, kU8, true},
                             {kCharNormalized, kChar2Normalized, kI8, true},
                             {kUShort, kUShort2, kU16},
                             {kShort, kShort2, kI16},
                             {kUShortNormalized, kUShort2Normalized, kU16, true},
                             {kShortNormalized, kShort2Normalized, kI16, true},
                             {kHalf, kHalf2, kF16},
                             {kFloat, kFloat2, kF32},
                             {kInt, kInt2, kI32},
                             {kUInt, kUInt2, kU32}};
  for (const auto& [one, two, scalar, normalized] : kKinds) {
    const uint32_t past_two = static_cast<uint32_t>(format) - static_cast<uint32_t>(two);
    if (format != one && past_two > 2) continue;
    return {.scalar = scalar, .lanes = format == one ? 1 : 2 + past_two, .normalized = normalized};
  }
  Abort("that is not a vertex format");
}

runtime::BlendFactor Decode(mtl::BlendFactor factor) {
  using enum mtl::BlendFactor;
  // These names follow the order of runtime::BlendFactor's enumerators.
  constexpr mtl::BlendFactor kFactors[] = {kZero,
                                           kOne,
                                           kSourceColor,
                                           kOneMinusSourceColor,
                                           kSourceAlpha,
                                           kOneMinusSourceAlpha,
                                           kDestinationColor,
                                           kOneMinusDestinationColor,
                                           kDestinationAlpha,
                                           kOneMinusDestinationAlpha,
                                           kSourceAlphaSaturated,
                                           kBlendColor,
                                           kOneMinusBlendColor,
                                           kSource1Color,
                                           kOneMinusSource1Color,
                                           kSource1Alpha,
                                           kOneMinusSource1Alpha};
  const auto* found = std::ranges::find(kFactors, factor);
  Require(found != std::end(kFactors), "the mock lacks that blend factor");
  return static_cast<runtime::BlendFactor>(found - kFactors);
}

runtime::ColorState Decode(const Color& color) {
  using enum mtl::ColorWriteMask;
  runtime::ColorState state = {.write_mask = 0};
  for (const mtl::ColorWriteMask channel : {kAlpha, kBlue, kGreen, kRed}) {
    const bool is_set =
        (static_cast<UInteger>(color.write_mask) & static_cast<UInteger>(channel)) != 0;
    state.write_mask = state.write_mask << 1 | (is_set ? 1 : 0);
  }
  if (!color.blends) return state;
  state.color = {Decode(color.source), Decode(color.destination),
                 static_cast<runtime::BlendOperation>(color.operation)};
  state.alpha = {Decode(color.source_alpha), Decode(color.destination_alpha),
                 static_cast<runtime::BlendOperation>(color.alpha_operation)};
  return state;
}

void AddInputs(const VertexDescriptor& descriptor, RenderPipelineState& pipeline) {
  for (const auto& [location, attribute] : descriptor.attributes->elements) {
    const auto layout = descriptor.layouts->elements.find(attribute->buffer_index);
    Require(layout != descriptor.layouts->elements.end(), "a vertex buffer has no layout");
    runtime::VertexInput input = Decode(attribute->format);
    input.location = location;
    input.stride = layout->second->stride;
    Require(input.stride % 4 == 0, "a stride must be a multiple of 4, not ", input.stride);
    Require(input.stride >= input.size(), "an attribute is longer than its stride");
    const bool is_constant = layout->second->step == mtl::VertexStepFunction::kConstant;
    Require(layout->second->step_rate == (is_constant ? 0 : 1),
            "the step rate does not suit the step function");
    if (is_constant) input.stride = 0;
    input.per_instance = layout->second->step == mtl::VertexStepFunction::kPerInstance;
    pipeline.inputs.push_back({input, attribute->buffer_index});
  }
}

Shared<RenderPipelineState> MakePipeline(const RenderPipelineDescriptor& descriptor,
                                         mtl::Error** error) {
  Require(descriptor.vertex && descriptor.vertex->stage == Stage::kVertex,
          "it needs a vertex function");
  Require(!descriptor.fragment || descriptor.fragment->stage == Stage::kFragment,
          "that is no fragment function");
  Require(!descriptor.vertex->needs_constants &&
              !(descriptor.fragment && descriptor.fragment->needs_constants),
          "a function has constants, so it must be specialized");
  Require(SupportsSampleCount(descriptor.samples), "the device lacks that number of samples");
  const bool has_depth = descriptor.depth != mtl::PixelFormat::kInvalid;
  Require(!has_depth || TexelFormatOf(descriptor.depth).is_depth(), "that is no depth format");
  const bool has_stencil = descriptor.stencil != mtl::PixelFormat::kInvalid;
  Require(!has_stencil || TexelFormatOf(descriptor.stencil).has_stencil(),
          "that is no stencil format");
  Require(!has_depth || !has_stencil || descriptor.depth == descriptor.stencil,
          "the depth and the stencil must share a format");
  if (HasQuirk("pipeline_error")) return Report(error, "the mock refuses the pipeline");
  if (descriptor.fragment && descriptor.fragment->writes_depth && !has_depth) {
    return Report(error, "the fragment function writes depth, but there is no depth format");
  }

  auto pipeline = std::make_shared<RenderPipelineState>();
  pipeline->vertex = descriptor.vertex;
  pipeline->fragment = descriptor.fragment;
  pipeline->depth = descriptor.depth;
  pipeline->stencil = descriptor.stencil;
  pipeline->samples = descriptor.samples;
  AddInputs(*descriptor.inputs, *pipeline);
  for (const auto& [index, color] : descriptor.colors->elements) {
    const runtime::TexelFormat& format = TexelFormatOf(color->format);
    Require(format.is_color(), "a color attachment has a depth or stencil format");
    pipeline->colors[index] = color->format;
    Require(!color->blends || format.component() == ScalarType::kF32, "integers cannot be blended");
    pipeline->blending[index] = Decode(*color);
  }
  return pipeline;
}

}  // namespace

void DefineRenderPipeline() {
  DefineClass<VertexDescriptor>();
  DefineGetter<&VertexDescriptor::attributes>("attributes");
  DefineGetter<&VertexDescriptor::layouts>("layouts");
  Attributes::DefineSubscript();
  DefineSetter<&Attribute::format>("setFormat:");
  DefineSetter<&Attribute::buffer_index>("setBufferIndex:");
  Layouts::DefineSubscript();
  DefineSetter<&Layout::stride>("setStride:");
  DefineSetter<&Layout::step>("setStepFunction:");
  DefineSetter<&Layout::step_rate>("setStepRate:");

  Colors::DefineSubscript();
  DefineSetter<&Color::format>("setPixelFormat:");
  DefineSetter<&Color::blends>("setBlendingEnabled:");
  DefineSetter<&Color::source>("setSourceRGBBlendFactor:");
  DefineSetter<&Color::destination>("setDestinationRGBBlendFactor:");
  DefineSetter<&Color::source_alpha>("setSourceAlphaBlendFactor:");
  DefineSetter<&Color::destination_alpha>("setDestinationAlphaBlendFactor:");
  DefineSetter<&Color::operation>("setRgbBlendOperation:");
  DefineSetter<&Color::alpha_operation>("setAlphaBlendOperation:");
  DefineSetter<&Color::write_mask>("setWriteMask:");

  DefineClass<RenderPipelineDescriptor>();
  DefineSetter<&RenderPipelineDescriptor::vertex>("setVertexFunction:");
  DefineSetter<&RenderPipelineDescriptor::fragment>("setFragmentFunction:");
  DefineSetter<&RenderPipelineDescriptor::inputs>("setVertexDescriptor:");
  DefineSetter<&RenderPipelineDescriptor::samples>("setRasterSampleCount:");
  DefineSetter<&RenderPipelineDescriptor::depth>("setDepthAttachmentPixelFormat:");
  DefineSetter<&RenderPipelineDescriptor::stencil>("setStencilAttachmentPixelFormat:");
  DefineGetter<&RenderPipelineDescriptor::colors>("colorAttachments");
  Define("newRenderPipelineStateWithDescriptor:error:",
         [](Device&, const Shared<RenderPipelineDescriptor>& descriptor, mtl::Error** error) {
           return MakePipeline(*descriptor, error);
         });
}

}  // namespace metal_mock
