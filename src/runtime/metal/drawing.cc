#include "runtime/metal/drawing.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "base/numbers.h"
#include "runtime/metal/bindings.h"
#include "runtime/metal/buffer.h"
#include "runtime/metal/capabilities.h"
#include "runtime/metal/fixed_function.h"
#include "runtime/metal/formats.h"
#include "runtime/metal/program.h"
#include "runtime/metal/texture.h"

namespace refract::runtime::metal {
namespace {

using objc::Ref;

constexpr uint32_t kVertexAlignment = 4;

const MslProgram& ProgramOf(const Drawing::Shader& shader) {
  return static_cast<const MslProgram&>(*shader.program);
}

const EntryPoint& EntryPointOf(const Drawing::Shader& shader) {
  return ProgramOf(shader).entry_point(shader.entry_point);
}

std::string NameShaders(const Drawing& drawing) {
  if (drawing.fragment.program == nullptr)
    return Concat('\'', EntryPointOf(drawing.vertex).name, '\'');
  return Concat('\'', EntryPointOf(drawing.vertex).name, "' and '",
                EntryPointOf(drawing.fragment).name, '\'');
}

// All frames of a draw have the same size and sample count, so we return any one's description.
const TextureDescription& ShapeOfFrames(const Drawing& drawing) {
  for (const Texture* color : drawing.colors) {
    if (color != nullptr) return color->description();
  }
  if (drawing.depth == nullptr) throw DriverError("a draw needs a frame");
  return drawing.depth->description();
}

// Metal refuses a shader that writes depth unless the pass has a depth frame. If the draw has none,
// we add a temporary one and return it.
std::unique_ptr<Texture> AddMissingDepthFrame(Device& device, Drawing& drawing) {
  if (drawing.fragment.program == nullptr ||
      EntryPointOf(drawing.fragment).depth_clamp == DepthClamp::kNone) {
    return nullptr;
  }
  if (drawing.depth != nullptr) {
    if (drawing.depth->description().format->is_depth()) return nullptr;
    throw Unsupported("on Metal, a shader that writes depth needs a depth beside its stencil");
  }
  TextureDescription description = ShapeOfFrames(drawing);
  description.format = FindTexelFormat("depth32float");
  std::unique_ptr<Texture> frame = device.CreateTexture(description);
  drawing.depth = frame.get();
  drawing.state.depth.compare = Comparison::kAlways;
  return frame;
}

// Metal needs a vertex buffer's stride and offset to be multiples of 4, which narrow values may
// lack. We copy such an input to a new buffer that has both, and return that buffer.
std::unique_ptr<Buffer> Align(Device& device, VertexInput& input) {
  if ((input.stride | input.values.offset) % kVertexAlignment == 0) return nullptr;
  const uint32_t stride = RoundUp(input.size(), kVertexAlignment);
  const size_t count =
      input.stride == 0 ? 1 : (input.values.size - input.size()) / input.stride + 1;
  std::vector<BufferCopy> copies(count);
  for (size_t vertex = 0; vertex < count; ++vertex) {
    copies[vertex] = {input.values.offset + vertex * input.stride, vertex * stride, input.size()};
  }
  std::unique_ptr<Buffer> aligned = device.CreateBuffer(count * stride);
  aligned->CopyFrom(*input.values.buffer, copies);
  if (input.stride != 0) input.stride = stride;
  input.values = {aligned.get(), 0, count * stride};
  return aligned;
}

// Vertex buffers share a table with the vertex function's own buffers. Gives each input a slot.
std::vector<size_t> ChooseVertexSlots(const Drawing& drawing, const Bindings& vertex) {
  std::vector<size_t> slots;
  for (size_t index = 0; index < mtl::kBufferSlots; ++index) {
    if (!vertex.UsesBufferSlot(index)) slots.push_back(index);
  }
  RequireAtMost(mtl::kBufferSlots - slots.size() + drawing.inputs.size(), mtl::kBufferSlots,
                "vertex inputs and buffers");
  slots.resize(drawing.inputs.size());
  return slots;
}

Ref<mtl::VertexDescriptor> DescribeInputs(const Drawing& drawing,
                                          const std::vector<size_t>& slots) {
  auto descriptor = mtl::New<mtl::VertexDescriptor>();
  for (size_t index = 0; index < slots.size(); ++index) {
    const VertexInput& input = drawing.inputs[index];
    auto* attribute = Send(Send(descriptor, mtl::kAttributes), mtl::kAttributeAt, input.location);
    Send(attribute, mtl::kSetFormat, VertexFormatOf(input));
    Send(attribute, mtl::kSetBufferIndex, slots[index]);
    auto* layout = Send(Send(descriptor, mtl::kLayouts), mtl::kLayoutAt, slots[index]);
    if (input.stride == 0) {
      // Metal has no stride of 0. It has a step function for that instead.
      Send(layout, mtl::kSetStride, RoundUp(input.size(), kVertexAlignment));
      Send(layout, mtl::kSetStepFunction, mtl::VertexStepFunction::kConstant);
      Send(layout, mtl::kSetStepRate, 0);
      continue;
    }
    Send(layout, mtl::kSetStride, input.stride);
    if (input.per_instance)
      Send(layout, mtl::kSetStepFunction, mtl::VertexStepFunction::kPerInstance);
  }
  return descriptor;
}

Ref<mtl::RenderPipelineState> CreatePipeline(const Context& context, const Drawing& drawing,
                                             const std::vector<size_t>& vertex_slots) {
  const auto descriptor = mtl::New<mtl::RenderPipelineDescriptor>();
  Send(descriptor, mtl::kSetVertexFunction,
       ProgramOf(drawing.vertex).CreateFunction(EntryPointOf(drawing.vertex)));
  if (drawing.fragment.program != nullptr) {
    Send(descriptor, mtl::kSetFragmentFunction,
         ProgramOf(drawing.fragment).CreateFunction(EntryPointOf(drawing.fragment)));
  }
  if (!vertex_slots.empty()) {
    Send(descriptor, mtl::kSetVertexDescriptor, DescribeInputs(drawing, vertex_slots));
  }
  Send(descriptor, mtl::kSetRasterSampleCount, ShapeOfFrames(drawing).samples);
  for (size_t index = 0; index < drawing.colors.size(); ++index) {
    if (drawing.colors[index] == nullptr) continue;
    DescribeColor(Send(Send(descriptor, mtl::kPipelineColors), mtl::kPipelineColorAt, index),
                  *drawing.colors[index]->description().format, drawing.state.ColorAt(index));
  }
  if (drawing.depth != nullptr) {
    const TexelFormat& format = *drawing.depth->description().format;
    if (format.is_depth())
      Send(descriptor, mtl::kSetDepthAttachmentPixelFormat, PixelFormatOf(format));
    if (format.has_stencil())
      Send(descriptor, mtl::kSetStencilAttachmentPixelFormat, PixelFormatOf(format));
  }

  mtl::Error* error = nullptr;
  auto pipeline = Send(context.device(), mtl::kNewRenderPipelineState, descriptor, &error);
  if (pipeline != nullptr) return pipeline;
  throw DriverError(Concat("Metal could not make a pipeline for ", NameShaders(drawing), ":\n",
                           mtl::Explain(error)));
}

// The pass loads each frame, so pixels that nothing covers keep their values.
Ref<mtl::RenderPassDescriptor> DescribePass(const Drawing& drawing, const Batch& batch) {
  auto pass = mtl::New<mtl::RenderPassDescriptor>();
  const auto attach = [&](mtl::RenderPassAttachmentDescriptor* attachment, Texture* frame) {
    if (frame == nullptr) return;
    Send(attachment, mtl::kSetAttachedTexture, UseTexture(*frame, batch));
    Send(attachment, mtl::kSetLoadAction, mtl::LoadAction::kLoad);
    Send(attachment, mtl::kSetStoreAction, mtl::StoreAction::kStore);
  };
  for (size_t index = 0; index < drawing.colors.size(); ++index) {
    attach(Send(Send(pass, mtl::kPassColors), mtl::kPassColorAt, index), drawing.colors[index]);
  }
  if (drawing.depth == nullptr) return pass;
  const TexelFormat& format = *drawing.depth->description().format;
  if (format.is_depth()) attach(Send(pass, mtl::kDepthAttachment), drawing.depth);
  if (format.has_stencil()) attach(Send(pass, mtl::kStencilAttachment), drawing.depth);
  return pass;
}

// Metal needs the offset of the first index to be a multiple of 4. If it is not, we copy the
// indices to a new buffer, and return that.
std::unique_ptr<Buffer> AlignIndices(Device& device, Drawing& drawing) {
  if (!drawing.indices || drawing.vertex_count == 0) return nullptr;
  BufferRange& values = drawing.indices->values;
  const size_t width = drawing.indices->scalar == ScalarType::kU16 ? 2 : 4;
  values.offset += std::exchange(drawing.first_vertex, 0) * width;
  values.size = drawing.vertex_count * width;
  if (values.offset % kVertexAlignment == 0) return nullptr;
  std::unique_ptr<Buffer> aligned = device.CreateBuffer(values.size);
  const BufferCopy copy = {values.offset, 0, values.size};
  aligned->CopyFrom(*values.buffer, {&copy, 1});
  values = {aligned.get(), 0, values.size};
  return aligned;
}

void EncodeDraw(const Batch& batch, mtl::RenderCommandEncoder* encoder, const Drawing& drawing,
                const std::vector<size_t>& vertex_slots) {
  const auto use = [&](const BufferRange& range) {
    return static_cast<DeviceBuffer*>(range.buffer)->UseIn(batch);
  };
  for (size_t index = 0; index < vertex_slots.size(); ++index) {
    const BufferRange& values = drawing.inputs[index].values;
    Send(encoder, mtl::kSetVertexBuffer, use(values), values.offset, vertex_slots[index]);
  }
  const mtl::PrimitiveType type = PrimitiveTypeOf(drawing.state.topology);
  if (!drawing.indices) {
    Send(encoder, mtl::kDrawPrimitives, type, drawing.first_vertex, drawing.vertex_count,
         drawing.instance_count, drawing.first_instance);
    return;
  }
  const auto& [values, scalar, base_vertex] = *drawing.indices;
  Send(encoder, mtl::kDrawIndexedPrimitives, type, drawing.vertex_count,
       scalar == ScalarType::kU16 ? mtl::IndexType::kUInt16 : mtl::IndexType::kUInt32, use(values),
       values.offset, drawing.instance_count, base_vertex, drawing.first_instance);
}

}  // namespace

void Draw(Device& device, Context& context, Drawing drawing) {
  const objc::AutoreleasePool pool;
  RequireAtMost(drawing.colors.size(), mtl::kColorAttachmentSlots, "color attachments");
  if (drawing.state.topology == Topology::kPoints &&
      !EntryPointOf(drawing.vertex).writes_point_size) {
    throw DriverError(
        Concat('\'', EntryPointOf(drawing.vertex).name,
               "' draws points, but its reflection says that it writes no point size"));
  }
  const std::unique_ptr<Texture> added_depth = AddMissingDepthFrame(device, drawing);
  std::vector<std::unique_ptr<Buffer>> aligned_inputs;
  aligned_inputs.reserve(drawing.inputs.size());
  for (auto& input : drawing.inputs) aligned_inputs.push_back(Align(device, input));
  const std::unique_ptr<Buffer> aligned_indices = AlignIndices(device, drawing);

  const Bindings vertex(context, EntryPointOf(drawing.vertex), drawing.vertex.AsLaunch());
  std::optional<Bindings> fragment;
  if (drawing.fragment.program != nullptr) {
    fragment.emplace(context, EntryPointOf(drawing.fragment), drawing.fragment.AsLaunch());
  }
  const std::vector<size_t> vertex_slots = ChooseVertexSlots(drawing, vertex);
  const auto pipeline = CreatePipeline(context, drawing, vertex_slots);

  const std::function<void()> draw = [&] {
    if (drawing.vertex_count == 0 || drawing.instance_count == 0) return;  // Metal refuses 0.
    context.stream().Record(Concat("a draw with ", NameShaders(drawing)), [&](const Batch& batch) {
      const Encoder encoder(
          Send(batch.commands, mtl::kRenderCommandEncoder, DescribePass(drawing, batch)));
      Send(encoder, mtl::kSetRenderPipelineState, pipeline);
      EncodeState(context, encoder, drawing);
      vertex.Encode(batch, encoder);
      if (fragment) fragment->Encode(batch, encoder);
      EncodeDraw(batch, encoder, drawing, vertex_slots);
    });
  };
  drawing.repeat ? drawing.repeat(draw) : draw();
}

}  // namespace refract::runtime::metal
