#include "metal_mock/library/render_pipeline.h"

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
};
using Colors =
    DescriptorArray<mtl::RenderPipelineColorAttachmentDescriptorArray, Color, kColorAttachments>;

struct RenderPipelineDescriptor : Object {
  using Api = mtl::RenderPipelineDescriptor;
  Shared<Function> vertex, fragment;
  Shared<VertexDescriptor> inputs = std::make_shared<VertexDescriptor>();
  Shared<Colors> colors = std::make_shared<Colors>();
  mtl::PixelFormat depth{};
  UInteger samples = 1;
};

runtime::VertexInput Decode(mtl::VertexFormat format) {
  using enum mtl::VertexFormat;
  const auto lanes_from = [&](mtl::VertexFormat first, uint32_t lanes) {
    return static_cast<uint32_t>(format) - static_cast<uint32_t>(first) + lanes;
  };
  if (format == kHalf) return {.scalar = ScalarType::kF16};
  Require(format >= kHalf2 && format <= kUInt4, "the mock lacks that vertex format");
  if (format >= kUInt) return {.scalar = ScalarType::kU32, .lanes = lanes_from(kUInt, 1)};
  if (format >= kInt) return {.scalar = ScalarType::kI32, .lanes = lanes_from(kInt, 1)};
  if (format >= kFloat) return {.scalar = ScalarType::kF32, .lanes = lanes_from(kFloat, 1)};
  return {.scalar = ScalarType::kF16, .lanes = lanes_from(kHalf2, 2)};
}

void AddInputs(const VertexDescriptor& descriptor, RenderPipelineState& pipeline) {
  for (const auto& [location, attribute] : descriptor.attributes->elements) {
    const auto layout = descriptor.layouts->elements.find(attribute->buffer_index);
    Require(layout != descriptor.layouts->elements.end(), "a vertex buffer has no layout");
    runtime::VertexInput input = Decode(attribute->format);
    input.location = location;
    input.stride = layout->second->stride;
    Require(input.stride % 4 == 0, "a stride must be a multiple of 4, not ", input.stride);
    Require(input.stride >= input.lanes * (input.scalar == ScalarType::kF16 ? 2 : 4),
            "an attribute is longer than its stride");
    pipeline.inputs.push_back({input, attribute->buffer_index});
  }
}

Shared<RenderPipelineState> MakePipeline(const RenderPipelineDescriptor& descriptor,
                                         mtl::Error** error) {
  using enum mtl::BlendFactor;
  Require(descriptor.vertex && descriptor.vertex->stage == Stage::kVertex && descriptor.fragment &&
              descriptor.fragment->stage == Stage::kFragment,
          "it needs a vertex function and a fragment function");
  Require(SupportsSampleCount(descriptor.samples), "the device lacks that number of samples");
  const bool has_depth = descriptor.depth != mtl::PixelFormat::kInvalid;
  Require(!has_depth || TexelFormatOf(descriptor.depth).is_depth(), "that is no depth format");
  if (HasQuirk("pipeline_error")) return Report(error, "the mock refuses the pipeline");
  if (descriptor.fragment->writes_depth && !has_depth) {
    return Report(error, "the fragment function writes depth, but there is no depth format");
  }

  auto pipeline = std::make_shared<RenderPipelineState>();
  pipeline->vertex = descriptor.vertex;
  pipeline->fragment = descriptor.fragment;
  pipeline->depth = descriptor.depth;
  pipeline->samples = descriptor.samples;
  AddInputs(*descriptor.inputs, *pipeline);
  for (const auto& [index, color] : descriptor.colors->elements) {
    const runtime::TexelFormat& format = TexelFormatOf(color->format);
    Require(!format.is_depth(), "a color attachment has a depth format");
    pipeline->colors[index] = color->format;
    if (!color->blends) continue;
    Require(format.component() == ScalarType::kF32, "integers cannot be blended");
    Require(color->source == kSource1Color && color->destination == kOneMinusSource1Color &&
                color->source_alpha == kSource1Alpha &&
                color->destination_alpha == kOneMinusSource1Alpha,
            "the mock blends only by the second source");
    pipeline->blends = true;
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

  Colors::DefineSubscript();
  DefineSetter<&Color::format>("setPixelFormat:");
  DefineSetter<&Color::blends>("setBlendingEnabled:");
  DefineSetter<&Color::source>("setSourceRGBBlendFactor:");
  DefineSetter<&Color::destination>("setDestinationRGBBlendFactor:");
  DefineSetter<&Color::source_alpha>("setSourceAlphaBlendFactor:");
  DefineSetter<&Color::destination_alpha>("setDestinationAlphaBlendFactor:");

  DefineClass<RenderPipelineDescriptor>();
  DefineSetter<&RenderPipelineDescriptor::vertex>("setVertexFunction:");
  DefineSetter<&RenderPipelineDescriptor::fragment>("setFragmentFunction:");
  DefineSetter<&RenderPipelineDescriptor::inputs>("setVertexDescriptor:");
  DefineSetter<&RenderPipelineDescriptor::samples>("setRasterSampleCount:");
  DefineSetter<&RenderPipelineDescriptor::depth>("setDepthAttachmentPixelFormat:");
  DefineGetter<&RenderPipelineDescriptor::colors>("colorAttachments");
  Define("newRenderPipelineStateWithDescriptor:error:",
         [](Device&, const Shared<RenderPipelineDescriptor>& descriptor, mtl::Error** error) {
           return MakePipeline(*descriptor, error);
         });
}

}  // namespace metal_mock
