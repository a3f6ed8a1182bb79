// Render passes and draws. metal-cpu draws only as runtime::Drawing describes, so any other state
// aborts, and says that the mock lacks it.

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

#include "metal_mock/library/commands.h"
#include "metal_mock/library/device.h"
#include "metal_mock/library/render_pipeline.h"

namespace metal_mock {
namespace {

struct DepthStencilDescriptor : Object {
  using Api = mtl::DepthStencilDescriptor;
  mtl::CompareFunction compare = mtl::CompareFunction::kAlways;
  bool writes = false;
};

struct DepthStencilState : Object {
  using Api = mtl::DepthStencilState;
  bool tests = false;
};

struct Attachment : Object {
  using Api = mtl::RenderPassAttachmentDescriptor;
  Shared<Texture> texture;
  mtl::LoadAction load{};
  mtl::StoreAction store{};
};
using Attachments =
    DescriptorArray<mtl::RenderPassColorAttachmentDescriptorArray, Attachment, kColorAttachments>;

struct RenderPassDescriptor : Object {
  using Api = mtl::RenderPassDescriptor;
  Shared<Attachments> colors = std::make_shared<Attachments>();
  Shared<Attachment> depth = std::make_shared<Attachment>();
};

struct Frames {
  std::array<Shared<Texture>, kColorAttachments> colors;
  Shared<Texture> depth;
  UInteger samples = 0;
};

struct RenderCommandEncoder : CommandEncoder {
  using Api = mtl::RenderCommandEncoder;
  Frames frames;
  Shared<RenderPipelineState> pipeline;
  Shared<DepthStencilState> depth_state;
  mtl::Winding front = mtl::Winding::kClockwise;
  ArgumentTables vertex, fragment;
};

Frames FramesOf(const RenderPassDescriptor& pass) {
  Frames frames;
  const auto attach = [&](const Attachment& attachment) {
    const Shared<Texture>& texture = attachment.texture;
    if (texture == nullptr) return texture;
    Require(texture->Allows(mtl::TextureUsage::kRenderTarget),
            "a frame needs the usage RenderTarget");
    Require(frames.samples == 0 || frames.samples == texture->description().samples,
            "the frames differ in their numbers of samples");
    Require(
        attachment.load == mtl::LoadAction::kLoad && attachment.store == mtl::StoreAction::kStore,
        "the mock only loads and stores its frames");
    frames.samples = texture->description().samples;
    return texture;
  };
  for (const auto& [index, color] : pass.colors->elements) frames.colors[index] = attach(*color);
  frames.depth = attach(*pass.depth);
  Require(frames.samples != 0, "the pass has no frame");
  return frames;
}

// Gives the frame's texels, or null if there is no frame.
runtime::Texture* MatchFrame(const Shared<Texture>& frame, mtl::PixelFormat of_pipeline) {
  Require(of_pipeline == (frame ? frame->format : mtl::PixelFormat::kInvalid),
          "the pipeline's formats are not those of the frames");
  return frame ? frame->texels.get() : nullptr;
}

void Draw(const RenderCommandEncoder& encoder, runtime::Topology topology, UInteger vertices,
          UInteger instances) {
  Require(encoder.pipeline != nullptr, "no pipeline is set");
  Require(vertices > 0 && instances > 0, "a count is 0");
  const RenderPipelineState& pipeline = *encoder.pipeline;
  const Frames& frames = encoder.frames;
  Require(pipeline.samples == frames.samples, "the pipeline's samples are not those of the frames");
  Require(encoder.front == mtl::Winding::kCounterClockwise, "the mock lacks clockwise fronts");
  Require((frames.depth == nullptr) == (encoder.depth_state == nullptr),
          "a depth frame and a state that writes depth go together");

  const Function& vertex = *pipeline.vertex;
  const Function& fragment = *pipeline.fragment;
  runtime::Drawing drawing = {
      .vertex = {vertex.program.get(), vertex.entry_point, encoder.vertex.ArgumentsFor(vertex)},
      .fragment = {fragment.program.get(),
                   pipeline.blends ? fragment.blending_entry_point : fragment.entry_point,
                   encoder.fragment.ArgumentsFor(fragment)},
      .vertex_count = static_cast<uint32_t>(vertices),
      .instance_count = static_cast<uint32_t>(instances),
      .depth = MatchFrame(frames.depth, pipeline.depth),
      .state = {.topology = topology}};
  if (!encoder.depth_state || !encoder.depth_state->tests) {
    drawing.state.depth.compare = runtime::Comparison::kAlways;
  }
  for (size_t index = 0; index < kColorAttachments; ++index) {
    drawing.colors.push_back(MatchFrame(frames.colors[index], pipeline.colors[index]));
  }
  for (const auto& [format, buffer_index] : pipeline.inputs) {
    const auto& [buffer, offset] = encoder.vertex.VertexBuffer(buffer_index);
    drawing.inputs.emplace_back(format).values = {
        buffer->memory.get(), offset, buffer->Range(offset, vertices * format.stride).size()};
  }

  std::vector<Shared<Buffer>> resident = encoder.vertex.Buffers();
  for (const Shared<Buffer>& buffer : encoder.fragment.Buffers()) resident.push_back(buffer);
  std::vector<std::weak_ptr<Resource>> used = encoder.vertex.UsedResources();
  for (const auto& resource : encoder.fragment.UsedResources()) used.push_back(resource);
  const std::tuple kept_alive(encoder.pipeline, frames, encoder.vertex, encoder.fragment);
  encoder.Add({[drawing, kept_alive] { Gpu().Draw(drawing); }, resident, used});
}

void DefineDepthState() {
  DefineClass<DepthStencilDescriptor>();
  DefineSetter<&DepthStencilDescriptor::compare>("setDepthCompareFunction:");
  DefineSetter<&DepthStencilDescriptor::writes>("setDepthWriteEnabled:");
  Define("newDepthStencilStateWithDescriptor:",
         [](Device&, const Shared<DepthStencilDescriptor>& descriptor) {
           auto state = std::make_shared<DepthStencilState>();
           state->tests = descriptor->compare == mtl::CompareFunction::kLess;
           Require(descriptor->writes &&
                       (state->tests || descriptor->compare == mtl::CompareFunction::kAlways),
                   "the mock lacks that depth state");
           return HasQuirk("no_depth_state") ? nullptr : state;
         });
}

}  // namespace

void DefineRender() {
  DefineRenderPipeline();
  DefineDepthState();

  DefineClass<RenderPassDescriptor>();
  DefineGetter<&RenderPassDescriptor::colors>("colorAttachments");
  DefineGetter<&RenderPassDescriptor::depth>("depthAttachment");
  Attachments::DefineSubscript();
  DefineSetter<&Attachment::texture>("setTexture:");
  DefineSetter<&Attachment::load>("setLoadAction:");
  DefineSetter<&Attachment::store>("setStoreAction:");

  Define("renderCommandEncoderWithDescriptor:",
         [](CommandBuffer& self, const Shared<RenderPassDescriptor>& pass) {
           auto encoder = OpenEncoder<RenderCommandEncoder>(self);
           if (encoder != nullptr) encoder->frames = FramesOf(*pass);
           return encoder;
         });
  DefineSetter<&RenderCommandEncoder::pipeline>("setRenderPipelineState:");
  DefineSetter<&RenderCommandEncoder::depth_state>("setDepthStencilState:");
  DefineSetter<&RenderCommandEncoder::front>("setFrontFacingWinding:");
  DefineArgumentSetters<&RenderCommandEncoder::vertex>("setVertex");
  DefineArgumentSetters<&RenderCommandEncoder::fragment>("setFragment");
  Define("useResource:usage:stages:",
         [](RenderCommandEncoder& self, const Shared<Resource>& resource, mtl::ResourceUsage usage,
            mtl::RenderStages stages) {
           self.RequireOpen();
           const auto has = [&](mtl::RenderStages stage) {
             return (static_cast<UInteger>(stages) & static_cast<UInteger>(stage)) != 0;
           };
           if (has(mtl::RenderStages::kVertex)) self.vertex.UseResource(resource, usage);
           if (has(mtl::RenderStages::kFragment)) self.fragment.UseResource(resource, usage);
         });
  Define("drawPrimitives:vertexStart:vertexCount:instanceCount:",
         [](RenderCommandEncoder& self, mtl::PrimitiveType type, UInteger first, UInteger vertices,
            UInteger instances) {
           const bool is_point = type == mtl::PrimitiveType::kPoint;
           Require((is_point || type == mtl::PrimitiveType::kTriangle) && first == 0,
                   "the mock draws only triangles and points, from the first vertex");
           Draw(self, is_point ? runtime::Topology::kPoints : runtime::Topology::kTriangles,
                vertices, instances);
         });
}

}  // namespace metal_mock
