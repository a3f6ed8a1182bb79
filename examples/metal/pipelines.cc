#include "pipelines.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace {

using refract::EntryPoint;
using refract::HiddenArgument;
using refract::Slot;

constexpr uint64_t kLoad = 1;
constexpr uint64_t kStore = 1;
constexpr uint64_t kCounterClockwise = 1;
constexpr uint64_t kTriangles = 3;

const Argument& Given(const Arguments& arguments, const std::string& name) {
  const auto found = arguments.find(name);
  if (found == arguments.end()) throw std::runtime_error("there is no argument for " + name);
  return found->second;
}

// Fills every slot of the entry point. `set` is how the stage's selectors start: "set", "setVertex"
// or "setFragment".
void Bind(Id encoder, const std::string& set, const EntryPoint& entry_point,
          const Arguments& arguments) {
  std::map<uint32_t, std::vector<std::byte>> blocks;
  for (const refract::ArgumentBlock& block : entry_point.blocks) {
    blocks[block.slot.index].resize(block.size);
  }
  const auto write = [&](Slot slot, std::span<const std::byte> bytes) {
    std::vector<std::byte>& block = blocks.at(slot.index);
    if (slot.offset + bytes.size() > block.size()) throw std::runtime_error("a value is too large");
    std::ranges::copy(bytes, block.begin() + slot.offset);
  };

  for (const refract::Resource& resource : entry_point.resources) {
    const Slot slot = resource.slot;
    const Argument& argument = Given(arguments, resource.name);
    if (slot.kind == Slot::Kind::kBuffer) {
      Send(encoder, set + "Buffer:offset:atIndex:", argument.object, 0, slot.index);
    } else if (slot.kind == Slot::Kind::kTexture) {
      Send(encoder, set + "Texture:atIndex:", argument.object, slot.index);
    } else if (slot.kind == Slot::Kind::kSampler) {
      Send(encoder, set + "SamplerState:atIndex:", argument.object, slot.index);
    } else if (slot.kind == Slot::Kind::kBlock &&
               resource.kind == refract::Resource::Kind::kValue) {
      write(slot, argument.bytes);
    } else if (slot.kind != Slot::Kind::kNone) {
      throw std::runtime_error("this host cannot bind " + resource.name);
    }
  }

  for (const HiddenArgument& hidden : entry_point.hidden_arguments) {
    if (hidden.slot.kind == Slot::Kind::kNone) continue;
    if (hidden.kind != HiddenArgument::Kind::kBufferSize) {
      throw std::runtime_error("this host cannot fill a hidden argument of " + entry_point.name);
    }
    Id buffer = Given(arguments, entry_point.resources[hidden.resource].name).object;
    const auto size = static_cast<uint32_t>(Send<uint64_t>(buffer, "length"));
    write(hidden.slot, std::as_bytes(std::span(&size, 1)));
  }

  for (const auto& [index, bytes] : blocks) {
    Send(encoder, set + "Bytes:length:atIndex:", bytes.data(), bytes.size(), index);
  }
}

// Vertex buffers share a table with the stage's own buffers and blocks, so they go after those.
uint32_t FirstVertexBuffer(const EntryPoint& vertex) {
  uint32_t first = 0;
  for (const refract::Resource& resource : vertex.resources) {
    if (resource.slot.kind == Slot::Kind::kBuffer) first = std::max(first, resource.slot.index + 1);
  }
  for (const refract::ArgumentBlock& block : vertex.blocks)
    first = std::max(first, block.slot.index + 1);
  return first;
}

// In MTLVertexFormat, each 32-bit scalar is followed by its vectors of 2, 3 and 4 lanes.
uint64_t VertexFormatOf(const refract::DataType& type) {
  static const std::map<refract::ScalarType, uint64_t> scalars = {{refract::ScalarType::kF32, 28},
                                                                  {refract::ScalarType::kI32, 32},
                                                                  {refract::ScalarType::kU32, 36}};
  if (!scalars.contains(type.scalar))
    throw std::runtime_error("this host has no f16 vertex inputs");
  return scalars.at(type.scalar) +
         (type.kind == refract::DataType::Kind::kVector ? type.count - 1 : 0);
}

// Ends the encoding even if an exception leaves early, as Metal demands.
struct EndEncoding {
  void operator()(Id encoder) const { Send(encoder, "endEncoding"); }
};
using Encoder = std::unique_ptr<Object, EndEncoding>;

}  // namespace

Pipelines::Pipelines(Device& device, const refract::Result& compiled)
    : device_(device), reflection_(compiled.reflection) {
  const refract::MslRequirements& needs = reflection_.msl;
  const Owned options = New("MTLCompileOptions");
  Send(options.get(),
       "setLanguageVersion:", (needs.version / 100) << 16 | (needs.version / 10 % 10));
  Send(options.get(), "setFastMathEnabled:", !needs.safe_math);
  Send(options.get(), "setPreserveInvariance:", needs.preserve_invariance);
  Id error = nullptr;
  Id library =
      Send<Id>(device.get(), "newLibraryWithSource:options:error:", ToString(compiled.code),
               options.get(), &error);
  library_ = Require(library, "a library", error);
}

void Pipelines::Dispatch(const std::string& kernel, const Arguments& arguments,
                         Triple workgroups) const {
  const EntryPoint& entry_point = Find(kernel);
  if (!entry_point.workgroup_size) throw std::runtime_error(kernel + " has no workgroup size");
  const auto [x, y, z] = *entry_point.workgroup_size;
  Id error = nullptr;
  Id made = Send<Id>(device_.get(),
                     "newComputePipelineStateWithFunction:error:", NewFunction(entry_point).get(),
                     &error);
  const Owned pipeline = Require(made, "a pipeline for " + kernel, error);
  if (uint64_t{x} * y * z > Send<uint64_t>(pipeline.get(), "maxTotalThreadsPerThreadgroup")) {
    throw std::runtime_error("the workgroups of " + kernel + " are too large for this GPU");
  }

  const Encoder encoder(Send<Id>(device_.commands(), "computeCommandEncoder"));
  Send(encoder.get(), "setComputePipelineState:", pipeline.get());
  Bind(encoder.get(), "set", entry_point, arguments);
  Send(encoder.get(), "dispatchThreadgroups:threadsPerThreadgroup:", workgroups, Triple{x, y, z});
}

void Pipelines::Draw(const std::string& vertex, const std::string& fragment,
                     const Arguments& arguments, uint32_t vertex_count,
                     const std::map<uint32_t, Id>& frames) const {
  const EntryPoint& vertex_stage = Find(vertex);
  const EntryPoint& fragment_stage = Find(fragment);
  const Owned pipeline = NewRenderPipeline(vertex_stage, fragment_stage);
  const Owned pass = New("MTLRenderPassDescriptor");
  for (const refract::StageVariable& output : fragment_stage.outputs) {
    Id color = ElementOf(pass.get(), "colorAttachments", output.location);
    Send(color, "setTexture:", frames.at(output.location));
    Send(color, "setLoadAction:", kLoad);
    Send(color, "setStoreAction:", kStore);
  }

  const Encoder encoder(
      Send<Id>(device_.commands(), "renderCommandEncoderWithDescriptor:", pass.get()));
  Send(encoder.get(), "setRenderPipelineState:", pipeline.get());
  // Counterclockwise triangles face front by default in WebGPU, but not in Metal.
  Send(encoder.get(), "setFrontFacingWinding:", kCounterClockwise);
  Bind(encoder.get(), "setVertex", vertex_stage, arguments);
  Bind(encoder.get(), "setFragment", fragment_stage, arguments);
  uint32_t index = FirstVertexBuffer(vertex_stage);
  for (const refract::StageVariable& input : vertex_stage.inputs) {
    Send(encoder.get(), "setVertexBuffer:offset:atIndex:", Given(arguments, input.name).object, 0,
         index++);
  }
  Send(encoder.get(), "drawPrimitives:vertexStart:vertexCount:instanceCount:", kTriangles, 0,
       vertex_count, 1);
}

const EntryPoint& Pipelines::Find(const std::string& name) const {
  const auto found = std::ranges::find(reflection_.entry_points, name, &EntryPoint::name);
  if (found == reflection_.entry_points.end()) throw std::runtime_error("there is no " + name);
  return *found;
}

Owned Pipelines::NewFunction(const EntryPoint& entry_point) const {
  return Require(
      Send<Id>(library_.get(), "newFunctionWithName:", ToString(entry_point.target_name)),
      "the function " + entry_point.name);
}

Owned Pipelines::NewRenderPipeline(const EntryPoint& vertex, const EntryPoint& fragment) const {
  const Owned inputs = New("MTLVertexDescriptor");
  uint32_t index = FirstVertexBuffer(vertex);
  for (const refract::StageVariable& input : vertex.inputs) {
    const refract::DataType& type = reflection_.types[input.type];
    Id attribute = ElementOf(inputs.get(), "attributes", input.location);
    Send(attribute, "setFormat:", VertexFormatOf(type));
    Send(attribute, "setBufferIndex:", index);
    Send(ElementOf(inputs.get(), "layouts", index++), "setStride:", type.size);
  }

  const Owned descriptor = New("MTLRenderPipelineDescriptor");
  Send(descriptor.get(), "setVertexFunction:", NewFunction(vertex).get());
  Send(descriptor.get(), "setFragmentFunction:", NewFunction(fragment).get());
  Send(descriptor.get(), "setVertexDescriptor:", inputs.get());
  for (const refract::StageVariable& output : fragment.outputs) {
    Send(ElementOf(descriptor.get(), "colorAttachments", output.location),
         "setPixelFormat:", kRgba8Unorm);
  }
  Id error = nullptr;
  Id pipeline = Send<Id>(device_.get(),
                         "newRenderPipelineStateWithDescriptor:error:", descriptor.get(), &error);
  return Require(pipeline, "a pipeline for " + vertex.name + " and " + fragment.name, error);
}
