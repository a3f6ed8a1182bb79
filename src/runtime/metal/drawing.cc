#include "runtime/metal/drawing.h"

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "base/concat.h"
#include "base/numbers.h"
#include "runtime/metal/bindings.h"
#include "runtime/metal/buffer.h"
#include "runtime/metal/capabilities.h"
#include "runtime/metal/formats.h"
#include "runtime/metal/program.h"
#include "runtime/metal/texture.h"

namespace refract::runtime::metal {
namespace {

using objc::Ref;

constexpr uint32_t kStrideAlignment = 4;

const MslProgram& ProgramOf(const Drawing::Shader& shader) {
  return static_cast<const MslProgram&>(*shader.program);
}

const EntryPoint& EntryPointOf(const Drawing::Shader& shader) {
  return ProgramOf(shader).entry_point(shader.entry_point);
}

std::string NameShaders(const Drawing& drawing) {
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
  if (drawing.depth != nullptr || EntryPointOf(drawing.fragment).depth_clamp == DepthClamp::kNone) {
    return nullptr;
  }
  TextureDescription description = ShapeOfFrames(drawing);
  description.format = FindTexelFormat("depth32float");
  std::unique_ptr<Texture> frame = device.CreateTexture(description);
  drawing.depth = frame.get();
  drawing.state.depth.compare = Comparison::kAlways;
  return frame;
}

// Metal needs a vertex stride that is a multiple of 4, which packed f16 values may lack. We copy
// such an input to a new buffer with a wider stride, and return that buffer.
std::unique_ptr<Buffer> AlignStride(Device& device, VertexInput& input) {
  const uint32_t stride = RoundUp(input.stride, kStrideAlignment);
  if (stride == input.stride) return nullptr;
  const size_t count = input.values.size / input.stride;
  std::vector<BufferCopy> copies(count);
  for (size_t vertex = 0; vertex < count; ++vertex) {
    copies[vertex] = {input.values.offset + vertex * input.stride, vertex * stride, input.stride};
  }
  std::unique_ptr<Buffer> aligned = device.CreateBuffer(count * stride);
  aligned->CopyFrom(*input.values.buffer, copies);
  input.stride = stride;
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
    Send(layout, mtl::kSetStride, input.stride);
  }
  return descriptor;
}

void DescribeColor(mtl::RenderPipelineColorAttachmentDescriptor* color, const Texture& frame,
                   const EntryPoint& fragment) {
  using enum mtl::BlendFactor;
  const TexelFormat& format = *frame.description().format;
  Send(color, mtl::kSetColorFormat, PixelFormatOf(format));
  const auto is_second = [](const StageVariable& output) { return output.blend_source == 1; };
  if (std::ranges::none_of(fragment.outputs, is_second)) return;
  if (format.component() != ScalarType::kF32) {
    throw Unsupported(Concat("Metal cannot blend the format ", format.name));
  }
  Send(color, mtl::kSetBlendingEnabled, true);
  Send(color, mtl::kSetSourceRGBBlendFactor, kSource1Color);
  Send(color, mtl::kSetDestinationRGBBlendFactor, kOneMinusSource1Color);
  Send(color, mtl::kSetSourceAlphaBlendFactor, kSource1Alpha);
  Send(color, mtl::kSetDestinationAlphaBlendFactor, kOneMinusSource1Alpha);
}

Ref<mtl::RenderPipelineState> CreatePipeline(const Context& context, const Drawing& drawing,
                                             const std::vector<size_t>& vertex_slots) {
  const EntryPoint& fragment = EntryPointOf(drawing.fragment);
  const auto descriptor = mtl::New<mtl::RenderPipelineDescriptor>();
  Send(descriptor, mtl::kSetVertexFunction,
       ProgramOf(drawing.vertex).CreateFunction(EntryPointOf(drawing.vertex)));
  Send(descriptor, mtl::kSetFragmentFunction, ProgramOf(drawing.fragment).CreateFunction(fragment));
  if (!vertex_slots.empty()) {
    Send(descriptor, mtl::kSetVertexDescriptor, DescribeInputs(drawing, vertex_slots));
  }
  Send(descriptor, mtl::kSetRasterSampleCount, ShapeOfFrames(drawing).samples);
  for (size_t index = 0; index < drawing.colors.size(); ++index) {
    if (drawing.colors[index] == nullptr) continue;
    DescribeColor(Send(Send(descriptor, mtl::kPipelineColors), mtl::kPipelineColorAt, index),
                  *drawing.colors[index], fragment);
  }
  if (drawing.depth != nullptr) {
    Send(descriptor, mtl::kSetDepthAttachmentPixelFormat,
         PixelFormatOf(*drawing.depth->description().format));
  }

  mtl::Error* error = nullptr;
  auto pipeline = Send(context.device(), mtl::kNewRenderPipelineState, descriptor, &error);
  if (pipeline != nullptr) return pipeline;
  throw DriverError(Concat("Metal could not make a pipeline for ", NameShaders(drawing), ":\n",
                           mtl::Explain(error)));
}

Ref<mtl::DepthStencilState> CreateDepthState(const Context& context, const Drawing& drawing) {
  const auto descriptor = mtl::New<mtl::DepthStencilDescriptor>();
  Send(descriptor, mtl::kSetDepthCompareFunction,
       drawing.state.depth.compare == Comparison::kLess ? mtl::CompareFunction::kLess
                                                        : mtl::CompareFunction::kAlways);
  Send(descriptor, mtl::kSetDepthWriteEnabled, true);
  auto state = Send(context.device(), mtl::kNewDepthStencilState, descriptor);
  if (state == nullptr) throw OutOfMemory("Metal could not make a depth state");
  return state;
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
  attach(Send(pass, mtl::kDepthAttachment), drawing.depth);
  return pass;
}

}  // namespace

void Draw(Device& device, Context& context, Drawing drawing) {
  const objc::AutoreleasePool pool;
  RequireAtMost(drawing.colors.size(), mtl::kColorAttachmentSlots, "color attachments");
  const bool draws_points = drawing.state.topology == Topology::kPoints;
  if (draws_points && !EntryPointOf(drawing.vertex).writes_point_size) {
    throw DriverError(
        Concat('\'', EntryPointOf(drawing.vertex).name,
               "' draws points, but its reflection says that it writes no point size"));
  }
  const std::unique_ptr<Texture> added_depth = AddMissingDepthFrame(device, drawing);
  std::vector<std::unique_ptr<Buffer>> aligned_inputs;
  aligned_inputs.reserve(drawing.inputs.size());
  for (auto& input : drawing.inputs) aligned_inputs.push_back(AlignStride(device, input));

  const Bindings vertex(context, EntryPointOf(drawing.vertex),
                        {.arguments = drawing.vertex.arguments});
  const Bindings fragment(context, EntryPointOf(drawing.fragment),
                          {.arguments = drawing.fragment.arguments});
  const std::vector<size_t> vertex_slots = ChooseVertexSlots(drawing, vertex);
  const auto pipeline = CreatePipeline(context, drawing, vertex_slots);
  if (drawing.vertex_count == 0 || drawing.instance_count == 0) return;  // Metal refuses 0.

  context.stream().Record(Concat("a draw with ", NameShaders(drawing)), [&](const Batch& batch) {
    const Encoder encoder(
        Send(batch.commands, mtl::kRenderCommandEncoder, DescribePass(drawing, batch)));
    Send(encoder, mtl::kSetRenderPipelineState, pipeline);
    // Metal's coordinates and its default viewport are WebGPU's, but its default winding is not.
    Send(encoder, mtl::kSetFrontFacingWinding, mtl::Winding::kCounterClockwise);
    if (drawing.depth != nullptr) {
      Send(encoder, mtl::kSetDepthStencilState, CreateDepthState(context, drawing));
    }
    vertex.Encode(batch, encoder);
    fragment.Encode(batch, encoder);
    for (size_t index = 0; index < vertex_slots.size(); ++index) {
      const BufferRange& values = drawing.inputs[index].values;
      Send(encoder, mtl::kSetVertexBuffer, static_cast<DeviceBuffer*>(values.buffer)->UseIn(batch),
           values.offset, vertex_slots[index]);
    }
    Send(encoder, mtl::kDrawPrimitives,
         draws_points ? mtl::PrimitiveType::kPoint : mtl::PrimitiveType::kTriangle, 0,
         drawing.vertex_count, drawing.instance_count);
  });
}

}  // namespace refract::runtime::metal
