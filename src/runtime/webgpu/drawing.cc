#include "runtime/webgpu/drawing.h"

#include <deque>
#include <vector>

#include "runtime/capacity.h"
#include "runtime/webgpu/bindings.h"
#include "runtime/webgpu/buffer.h"
#include "runtime/webgpu/enums.h"
#include "runtime/webgpu/texture.h"

namespace refract::runtime::webgpu {
namespace {

const WgslProgram& ProgramOf(const Drawing::Shader& shader) {
  return *static_cast<const WgslProgram*>(shader.program);
}

Enum IndexFormatOf(const Indices& indices) {
  return indices.scalar == ScalarType::kU16 ? kUint16Indices : kUint32Indices;
}

PrimitiveState PrimitivesOf(const Drawing& drawing) {
  const DrawState& state = drawing.state;
  const bool is_strip =
      state.topology == Topology::kLineStrip || state.topology == Topology::kTriangleStrip;
  return {.topology = Convert(state.topology),
          .strip_indices = is_strip && drawing.indices ? IndexFormatOf(*drawing.indices) : 0,
          .front = InSameOrder(state.front_is_clockwise),
          .cull = InSameOrder(state.cull)};
}

StencilFace FaceOf(const StencilState::Face& face) {
  return {InSameOrder(face.compare), Convert(face.fail), Convert(face.depth_fail),
          Convert(face.pass)};
}

DepthStencilState TestsOf(const TexelFormat& format, const DrawState& state) {
  const DepthState depth =
      format.is_depth() ? state.depth : DepthState{.compare = Comparison::kAlways, .writes = false};
  const StencilState stencil = format.has_stencil() ? state.stencil : StencilState();
  return {.format = FormatOf(format),
          .writes_depth = depth.writes ? 1U : 0U,
          .compare = InSameOrder(depth.compare),
          .front = FaceOf(stencil.front),
          .back = FaceOf(stencil.back),
          .read_mask = stencil.read_mask,
          .write_mask = stencil.write_mask,
          .bias = depth.bias,
          .slope_bias = depth.slope_bias};
}

// A minimum and a maximum ignore the factors, but WebGPU insists that they are 1.
BlendComponent ComponentOf(BlendEquation equation) {
  if (equation.operation == BlendOperation::kMin || equation.operation == BlendOperation::kMax) {
    equation.source = equation.destination = BlendFactor::kOne;
  }
  return {InSameOrder(equation.operation), InSameOrder(equation.source),
          InSameOrder(equation.destination)};
}

Owned CreatePipeline(const Context& context, const Drawing& drawing, Handle layout) {
  RequireAtMost(drawing.inputs.size(), context.limits().vertex_buffers, "vertex inputs");
  RequireAtMost(drawing.colors.size(), context.limits().colors, "color frames");
  std::deque<Attribute> attributes;
  std::vector<VertexBufferLayout> buffers;
  for (const VertexInput& input : drawing.inputs) {
    if (input.stride % kWordBytes != 0)
      throw Unsupported("WebGPU needs a vertex stride of whole words");
    attributes.push_back({FormatOf(input), input.values.offset % kWordBytes, input.location});
    buffers.push_back(
        {input.per_instance ? kPerInstance : kPerVertex, input.stride, {1, &attributes.back()}});
  }

  uint32_t samples = drawing.depth != nullptr ? drawing.depth->description().samples : 1;
  std::vector<BlendState> blends(drawing.colors.size());
  std::vector<ColorTarget> targets(drawing.colors.size());
  for (size_t location = 0; location < targets.size(); ++location) {
    if (drawing.colors[location] == nullptr) continue;
    const TextureDescription& frame = drawing.colors[location]->description();
    const ColorState state = drawing.state.ColorAt(location);
    samples = frame.samples;
    blends[location] = {ComponentOf(state.color), ComponentOf(state.alpha)};
    targets[location] = {.format = FormatOf(*frame.format),
                         .blend = state.blends() ? &blends[location] : nullptr,
                         .write_mask = state.write_mask};
  }

  RenderPipelineDescriptor pipeline = {
      .layout = layout,
      .vertex = ProgramOf(drawing.vertex).StageOf(drawing.vertex.entry_point),
      .buffers = ListOf(buffers),
      .primitive = PrimitivesOf(drawing),
      .multisample = {.samples = samples}};
  DepthStencilState tests;
  if (drawing.depth != nullptr) {
    tests = TestsOf(*drawing.depth->description().format, drawing.state);
    pipeline.depth_stencil = &tests;
  }
  FragmentState fragment;
  if (drawing.fragment.program != nullptr) {
    fragment = {ProgramOf(drawing.fragment).StageOf(drawing.fragment.entry_point), ListOf(targets)};
    pipeline.fragment = &fragment;
  }
  return context.Create(context.api.DeviceCreateRenderPipeline, context.api.RenderPipelineRelease,
                        pipeline);
}

// The attachments of a render pass.
class Frames {
 public:
  explicit Frames(const Drawing& drawing) {
    for (Texture* color : drawing.colors) {
      if (drawing.fragment.program != nullptr) colors_.push_back({.view = ViewOf(color)});
    }
    depth_stencil_.view = ViewOf(drawing.depth);
    if (drawing.depth == nullptr) return;
    const TexelFormat& format = *drawing.depth->description().format;
    if (format.is_depth()) {
      depth_stencil_.load_depth = kLoad;
      depth_stencil_.store_depth = kStore;
    }
    if (format.has_stencil()) {
      depth_stencil_.load_stencil = kLoad;
      depth_stencil_.store_stencil = kStore;
    }
  }

  RenderPassDescriptor Pass() const {
    return {.colors = ListOf(colors_),
            .depth_stencil = depth_stencil_.view != nullptr ? &depth_stencil_ : nullptr};
  }

 private:
  Handle ViewOf(Texture* frame) {
    if (frame == nullptr) return nullptr;
    return views_.emplace_back(static_cast<DeviceTexture*>(frame)->CreateView(Aspect::kAll)).get();
  }

  std::vector<Owned> views_;
  std::vector<ColorAttachment> colors_;
  DepthStencilAttachment depth_stencil_;
};

void SetDynamicState(const Api& api, Handle pass, const DrawState& state) {
  if (const auto& view = state.viewport) {
    api.RenderPassEncoderSetViewport(pass, view->x, view->y, view->width, view->height,
                                     view->min_depth, view->max_depth);
  }
  if (const auto& box = state.scissor)
    api.RenderPassEncoderSetScissorRect(pass, box->x, box->y, box->width, box->height);
  const auto [red, green, blue, alpha] = state.blend_constant;
  const Color constant = {red, green, blue, alpha};
  api.RenderPassEncoderSetBlendConstant(pass, &constant);
  api.RenderPassEncoderSetStencilReference(pass, state.stencil.reference);
}

void DrawVertices(const Api& api, Handle pass, const Drawing& drawing) {
  for (uint32_t slot = 0; slot < drawing.inputs.size(); ++slot) {
    const BufferRange& range = drawing.inputs[slot].values;
    const size_t before = range.offset % kWordBytes;  // The attribute's offset has these.
    api.RenderPassEncoderSetVertexBuffer(pass, slot, DeviceBuffer::HandleOf(range),
                                         range.offset - before, range.size + before);
  }
  if (!drawing.indices) {
    return api.RenderPassEncoderDraw(pass, drawing.vertex_count, drawing.instance_count,
                                     drawing.first_vertex, drawing.first_instance);
  }
  const BufferRange& range = drawing.indices->values;
  api.RenderPassEncoderSetIndexBuffer(pass, DeviceBuffer::HandleOf(range),
                                      IndexFormatOf(*drawing.indices), range.offset, range.size);
  api.RenderPassEncoderDrawIndexed(pass, drawing.vertex_count, drawing.instance_count,
                                   drawing.first_vertex, drawing.indices->base_vertex,
                                   drawing.first_instance);
}

}  // namespace

void Draw(const Context& context, const Drawing& drawing) {
  const Api& api = context.api;
  Bindings bindings(context);
  const auto bind = [&](const Drawing::Shader& shader, Flags stage) {
    if (shader.program != nullptr)
      bindings.Add(ProgramOf(shader), shader.entry_point, shader.AsLaunch(), stage);
  };
  bind(drawing.vertex, kVertexStage);
  bind(drawing.fragment, kFragmentStage);
  const Owned pipeline = CreatePipeline(context, drawing, bindings.Finish());
  const Frames frames(drawing);
  const RenderPassDescriptor descriptor = frames.Pass();

  const auto draw = [&] {
    context.Run([&](Handle encoder) {
      const Owned pass(api.CommandEncoderBeginRenderPass(encoder, &descriptor),
                       api.RenderPassEncoderRelease);
      api.RenderPassEncoderSetPipeline(pass.get(), pipeline.get());
      bindings.BindForDraw(pass.get());
      SetDynamicState(api, pass.get(), drawing.state);
      DrawVertices(api, pass.get(), drawing);
      api.RenderPassEncoderEnd(pass.get());
    });
  };
  drawing.repeat ? drawing.repeat(draw) : draw();
}

}  // namespace refract::runtime::webgpu
