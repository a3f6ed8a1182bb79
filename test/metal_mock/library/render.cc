// Render passes and draws. metal-cpu draws only as runtime::Drawing describes, so any other state
// aborts, and says that the mock lacks it.

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

#include "metal_mock/library/commands.h"
#include "metal_mock/library/depth_stencil_state.h"
#include "metal_mock/library/device.h"
#include "metal_mock/library/render_pipeline.h"

namespace metal_mock {
namespace {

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
  Shared<Attachment> stencil = std::make_shared<Attachment>();
};

struct Frames {
  std::array<Shared<Texture>, kColorAttachments> colors;
  Shared<Texture> depth, stencil;
  UInteger samples = 0;
};

struct RenderCommandEncoder : CommandEncoder {
  using Api = mtl::RenderCommandEncoder;
  Frames frames;
  Shared<RenderPipelineState> pipeline;
  Shared<DepthStencilState> depth_state = std::make_shared<DepthStencilState>();
  mtl::Winding front = mtl::Winding::kClockwise;
  mtl::CullMode cull{};
  uint32_t stencil_reference = 0;
  // This holds the viewport, the scissor, the bias and the blend color.
  runtime::DrawState state;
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
  frames.stencil = attach(*pass.stencil);
  Require(!frames.depth || !frames.stencil || frames.depth == frames.stencil,
          "the mock needs the depth and the stencil in one texture");
  Require(frames.samples != 0, "the pass has no frame");
  return frames;
}

// Gives the frame's texels, or null if there is no frame.
runtime::Texture* MatchFrame(const Shared<Texture>& frame, mtl::PixelFormat of_pipeline) {
  Require(of_pipeline == (frame ? frame->format : mtl::PixelFormat::kInvalid),
          "the pipeline's formats are not those of the frames");
  return frame ? frame->texels.get() : nullptr;
}

runtime::Topology TopologyOf(mtl::PrimitiveType type) {
  using enum runtime::Topology;
  constexpr std::array kTopologies = {kPoints, kLines, kLineStrip, kTriangles, kTriangleStrip};
  Require(static_cast<UInteger>(type) < kTopologies.size(), "that is not a primitive type");
  return kTopologies[static_cast<UInteger>(type)];
}

runtime::DrawState StateOf(const RenderCommandEncoder& encoder, mtl::PrimitiveType type) {
  const DepthStencilState& tests = *encoder.depth_state;
  Require(encoder.frames.depth ||
              (tests.depth.compare == runtime::Comparison::kAlways && !tests.depth.writes),
          "the state tests or writes depth, but there is no depth frame");
  Require(encoder.frames.stencil || !tests.has_stencil,
          "the state tests the stencil, but there is no stencil frame");
  runtime::DrawState state = encoder.state;
  state.topology = TopologyOf(type);
  state.cull = static_cast<runtime::Cull>(encoder.cull);
  state.front_is_clockwise = encoder.front == mtl::Winding::kClockwise;
  state.depth.compare = tests.depth.compare;
  state.depth.writes = tests.depth.writes;
  state.stencil = tests.stencil;
  state.stencil.reference = static_cast<uint8_t>(encoder.stencil_reference);
  state.colors = encoder.pipeline->blending;
  return state;
}

runtime::Drawing::Shader ShaderOf(const Shared<Function>& function, const ArgumentTables& tables) {
  if (function == nullptr) return {};
  return {function->program.get(), function->entry_point, tables.ArgumentsFor(*function)};
}

// `drawing` says which vertices and instances to draw, and this fills in the rest.
void Draw(const RenderCommandEncoder& encoder, mtl::PrimitiveType type, runtime::Drawing drawing,
          const Shared<Buffer>& indices = nullptr) {
  Require(encoder.pipeline != nullptr, "no pipeline is set");
  Require(drawing.vertex_count > 0 && drawing.instance_count > 0, "a count is 0");
  const RenderPipelineState& pipeline = *encoder.pipeline;
  const Frames& frames = encoder.frames;
  Require(pipeline.samples == frames.samples, "the pipeline's samples are not those of the frames");

  drawing.vertex = ShaderOf(pipeline.vertex, encoder.vertex);
  drawing.fragment = ShaderOf(pipeline.fragment, encoder.fragment);
  drawing.state = StateOf(encoder, type);
  drawing.depth = MatchFrame(frames.depth, pipeline.depth);
  if (runtime::Texture* stencil = MatchFrame(frames.stencil, pipeline.stencil))
    drawing.depth = stencil;
  for (size_t index = 0; index < kColorAttachments; ++index) {
    drawing.colors.push_back(MatchFrame(frames.colors[index], pipeline.colors[index]));
  }
  for (const auto& [format, buffer_index] : pipeline.inputs) {
    const auto& [buffer, offset] = encoder.vertex.VertexBuffer(buffer_index);
    Require(offset % 4 == 0 && offset < buffer->length,
            "a vertex buffer's offset is not aligned, or is past its end");
    drawing.inputs.emplace_back(format).values = {buffer->memory.get(), offset,
                                                  buffer->length - offset};
  }

  std::vector<Shared<Buffer>> resident = encoder.vertex.Buffers();
  for (const Shared<Buffer>& buffer : encoder.fragment.Buffers()) resident.push_back(buffer);
  std::vector<std::weak_ptr<Resource>> used = encoder.vertex.UsedResources();
  for (const auto& resource : encoder.fragment.UsedResources()) used.push_back(resource);
  const std::tuple kept_alive(encoder.pipeline, frames, encoder.vertex, encoder.fragment, indices);
  encoder.Add({[drawing, kept_alive] { Gpu().Draw(drawing); }, resident, used});
}

uint32_t Narrow(UInteger value) { return static_cast<uint32_t>(value); }

void DefineEncoderState() {
  DefineSetter<&RenderCommandEncoder::pipeline>("setRenderPipelineState:");
  DefineSetter<&RenderCommandEncoder::depth_state>("setDepthStencilState:");
  DefineSetter<&RenderCommandEncoder::front>("setFrontFacingWinding:");
  DefineSetter<&RenderCommandEncoder::cull>("setCullMode:");
  DefineSetter<&RenderCommandEncoder::stencil_reference>("setStencilReferenceValue:");
  Define("setViewport:", [](RenderCommandEncoder& self, mtl::Viewport viewport) {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    const auto [x, y, width, height, znear, zfar] = viewport;
    self.state.viewport = {narrow(x),      narrow(y),     narrow(width),
                           narrow(height), narrow(znear), narrow(zfar)};
  });
  Define("setScissorRect:", [](RenderCommandEncoder& self, mtl::ScissorRect area) {
    self.state.scissor = {Narrow(area.x), Narrow(area.y), Narrow(area.width), Narrow(area.height)};
  });
  Define("setDepthBias:slopeScale:clamp:",
         [](RenderCommandEncoder& self, float bias, float slope, float clamp) {
           Require(clamp == 0, "the mock cannot clamp a bias");
           self.state.depth.bias = static_cast<int32_t>(bias);
           self.state.depth.slope_bias = slope;
         });
  Define("setBlendColorRed:green:blue:alpha:",
         [](RenderCommandEncoder& self, float red, float green, float blue, float alpha) {
           self.state.blend_constant = {red, green, blue, alpha};
         });
}

void DrawInOrder(const RenderCommandEncoder& encoder, mtl::PrimitiveType type, UInteger first,
                 UInteger vertices, UInteger instances, UInteger first_instance) {
  Draw(encoder, type,
       {.vertex_count = Narrow(vertices),
        .instance_count = Narrow(instances),
        .first_vertex = Narrow(first),
        .first_instance = Narrow(first_instance)});
}

void DefineDraws() {
  Define("drawPrimitives:vertexStart:vertexCount:instanceCount:",
         [](RenderCommandEncoder& self, mtl::PrimitiveType type, UInteger first, UInteger vertices,
            UInteger instances) { DrawInOrder(self, type, first, vertices, instances, 0); });
  Define("drawPrimitives:vertexStart:vertexCount:instanceCount:baseInstance:",
         [](RenderCommandEncoder& self, mtl::PrimitiveType type, UInteger first, UInteger vertices,
            UInteger instances, UInteger first_instance) {
           DrawInOrder(self, type, first, vertices, instances, first_instance);
         });
  Define(
      "drawIndexedPrimitives:indexCount:indexType:indexBuffer:indexBufferOffset:instanceCount:"
      "baseVertex:baseInstance:",
      [](RenderCommandEncoder& self, mtl::PrimitiveType type, UInteger count,
         mtl::IndexType index_type, const Shared<Buffer>& buffer, UInteger offset,
         UInteger instances, mtl::Integer base_vertex, UInteger first_instance) {
        Require(offset % 4 == 0, "the offset of the indices must be a multiple of 4");
        const bool is_narrow = index_type == mtl::IndexType::kUInt16;
        const runtime::Indices indices = {
            {buffer->memory.get(), offset,
             buffer->Range(offset, count * (is_narrow ? 2 : 4)).size()},
            is_narrow ? refract::ScalarType::kU16 : refract::ScalarType::kU32,
            static_cast<int32_t>(base_vertex)};
        Draw(self, type,
             {.vertex_count = Narrow(count),
              .instance_count = Narrow(instances),
              .first_instance = Narrow(first_instance),
              .indices = indices},
             buffer);
      });
}

}  // namespace

void DefineRender() {
  DefineRenderPipeline();
  DefineDepthStencilState();
  DefineEncoderState();
  DefineDraws();

  DefineClass<RenderPassDescriptor>();
  DefineGetter<&RenderPassDescriptor::colors>("colorAttachments");
  DefineGetter<&RenderPassDescriptor::depth>("depthAttachment");
  DefineGetter<&RenderPassDescriptor::stencil>("stencilAttachment");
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
}

}  // namespace metal_mock
