#include "runtime/metal/texture.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "base/error.h"
#include "base/numbers.h"
#include "refract/compiler.h"
#include "runtime/depth_stencil.h"
#include "runtime/linear_texture.h"
#include "runtime/metal/buffer.h"
#include "runtime/metal/formats.h"
#include "runtime/sample_moves.h"

namespace refract::runtime::metal {
namespace {

using objc::Ref;
using Dimension = TextureShape::Dimension;
using Usage = TextureDescription::Usage;

constexpr uint32_t kCubeFaces = 6;

bool IsStorage(const TextureDescription& texture) {
  return texture.usage == Usage::kStorage || texture.usage == Usage::kSampledAndStorage;
}

bool FitsLimits(const TextureDescription& texture, const Limits& limits) {
  const uint32_t longest = texture.dimension == Dimension::kBuffer ? limits.texture_size_buffer
                           : texture.dimension == Dimension::k3D   ? limits.texture_size_3d
                                                                   : limits.texture_size_2d;
  return std::ranges::max(texture.size) <= longest && texture.layers <= limits.texture_layers;
}

// Returns the reason why the device cannot make the texture, or "" if it can.
std::string FindObstacle(const Context& context, const TextureDescription& texture) {
  const objc::AutoreleasePool pool;
  mtl::Device* device = context.device();
  const TexelFormat& format = *texture.format;
  const bool is_flat = texture.dimension == Dimension::k2D || texture.dimension == Dimension::kCube;
  if (!FitsLimits(texture, context.info().limits)) return "it is too large";
  if (!format.is_color() && !is_flat) return "a depth or stencil texture must be 2D or a cube";
  if (texture.dimension == Dimension::k1D && texture.levels > 1) {
    return "a 1D texture has only one level";
  }
  if (texture.samples > 1 && !Send(device, mtl::kSupportsTextureSampleCount, texture.samples)) {
    return Concat("the device has no textures with ", texture.samples, " samples");
  }
  if (texture.samples > 1 && texture.arrayed) return "a multisampled texture has only one layer";
  if ((texture.usage == Usage::kFrame || texture.samples > 1) && !CanDrawTo(device, format)) {
    return "the device cannot draw to that format";
  }
  if (IsStorage(texture) && !CanWrite(device, format)) return "the device cannot write that format";
  if (texture.formatless == TextureDescription::Formatless::kReadsAndWrites &&
      !CanReadAndWrite(device, format)) {
    return "the device cannot both read and write that format";
  }
  return "";
}

mtl::TextureType TypeOf(const TextureDescription& texture) {
  using enum mtl::TextureType;
  switch (texture.dimension) {
    case Dimension::k1D:
      return texture.arrayed ? k1DArray : k1D;
    case Dimension::k2D:
      return texture.samples > 1 ? k2DMultisample : texture.arrayed ? k2DArray : k2D;
    case Dimension::k3D:
      return k3D;
    case Dimension::kCube:
      return texture.arrayed ? kCubeArray : kCube;
    case Dimension::kBuffer:
      break;
  }
  return kTextureBuffer;
}

mtl::TextureUsage UsageOf(const TextureDescription& texture) {
  using enum mtl::TextureUsage;
  // A blit cannot reach the samples of a multisampled texture, so we read and write them by
  // drawing.
  if (texture.usage == Usage::kFrame || texture.samples > 1) return kShaderRead | kRenderTarget;
  return IsStorage(texture) ? kShaderRead | kShaderWrite : kShaderRead;
}

Ref<mtl::TextureDescriptor> DescriptorOf(const TextureDescription& texture,
                                         mtl::StorageMode storage) {
  auto descriptor = mtl::New<mtl::TextureDescriptor>();
  Send(descriptor, mtl::kSetTextureType, TypeOf(texture));
  Send(descriptor, mtl::kSetPixelFormat, PixelFormatOf(*texture.format));
  Send(descriptor, mtl::kSetWidth, texture.size[0]);
  Send(descriptor, mtl::kSetHeight, texture.size[1]);
  Send(descriptor, mtl::kSetDepth, texture.size[2]);
  Send(descriptor, mtl::kSetArrayLength,
       texture.layers / (texture.dimension == Dimension::kCube ? kCubeFaces : 1));
  Send(descriptor, mtl::kSetMipmapLevelCount, texture.levels);
  Send(descriptor, mtl::kSetSampleCount, texture.samples);
  Send(descriptor, mtl::kSetStorageMode, storage);
  Send(descriptor, mtl::kSetUsage, UsageOf(texture));
  return descriptor;
}

[[noreturn]] void FailToAllocate(const TextureDescription& texture) {
  throw OutOfMemory(
      Concat("Metal could not allocate a texture of ", texture.SizeInBytes(), " bytes"));
}

// One layer of a box, as a blit takes it. `offset` is where it lies among the box's packed texels.
struct Slice {
  size_t index, offset, bytes_per_row, bytes_per_image;
  mtl::Origin origin;
  mtl::Size size;
};

// `bytes` is the size of all the values that are copied.
std::vector<Slice> SlicesOf(const TextureDescription& texture, TextureBox box, size_t bytes) {
  uint32_t first = 0;
  uint32_t count = 1;
  if (const std::optional<size_t> axis = texture.LayerAxis()) {
    first = std::exchange(box.origin[*axis], 0);
    count = std::exchange(box.size[*axis], 1);
  }
  const size_t row = bytes / count / box.size[2] / box.size[1];
  std::vector<Slice> slices;
  slices.reserve(count);
  for (uint32_t layer = 0; layer < count; ++layer) {
    slices.push_back(
        {.index = first + layer,
         .offset = layer * (bytes / count),
         .bytes_per_row = row,
         .bytes_per_image = texture.dimension == Dimension::k3D ? row * box.size[1] : 0,
         .origin = {box.origin[0], box.origin[1], box.origin[2]},
         .size = {box.size[0], box.size[1], box.size[2]}});
  }
  return slices;
}

// A texture in private storage, the only storage mode that every Mac allows for every texture. The
// host reads and writes its texels through a staging buffer.
class PrivateTexture final : public Texture {
 public:
  PrivateTexture(Device& device, Context& context, const TextureDescription& description)
      : Texture(description), device_(device), context_(context) {
    texture_ = Send(context.device(), mtl::kNewTexture,
                    DescriptorOf(description, mtl::StorageMode::kPrivate));
    if (texture_ == nullptr) FailToAllocate(description);
  }

  mtl::Texture* native() const { return texture_; }

  void WriteBox(const TextureBox& box, std::span<const std::byte> texels) override {
    if (description().samples > 1) return Mover().Write(*this, texels);
    if (!description().format->has_depth_and_stencil())
      return Upload(box, mtl::BlitOption::kNone, texels);
    const auto planes = DepthStencilPlanes::Split(texels);
    Upload(box, mtl::BlitOption::kDepthFromDepthStencil, planes.depths);
    Upload(box, mtl::BlitOption::kStencilFromDepthStencil, planes.stencils);
  }

  void ReadBox(const TextureBox& box, std::span<std::byte> texels) override {
    if (description().samples > 1) return Mover().Read(*this, texels);
    if (!description().format->has_depth_and_stencil())
      return Download(box, mtl::BlitOption::kNone, texels);
    DepthStencilPlanes planes(texels.size());
    Download(box, mtl::BlitOption::kDepthFromDepthStencil, planes.depths);
    Download(box, mtl::BlitOption::kStencilFromDepthStencil, planes.stencils);
    planes.Join(texels);
  }

 private:
  void Upload(const TextureBox& box, mtl::BlitOption part, std::span<const std::byte> values) {
    const Ref<mtl::Buffer> staging = context_.AllocateCopyOf(values);
    context_.stream().Record("a write of a texture", [&](const Batch& batch) {
      const Encoder blit(Send(batch.commands, mtl::kBlitCommandEncoder));
      for (const Slice& slice : SlicesOf(description(), box, values.size())) {
        Send(blit, mtl::kCopyBufferToTexture, staging, slice.offset, slice.bytes_per_row,
             slice.bytes_per_image, slice.size, texture_, slice.index, box.level, slice.origin,
             part);
      }
    });
  }

  void Download(const TextureBox& box, mtl::BlitOption part, std::span<std::byte> values) {
    DeviceBuffer staging(context_, values.size());
    context_.stream().Record("a read of a texture", [&](const Batch& batch) {
      const Encoder blit(Send(batch.commands, mtl::kBlitCommandEncoder));
      for (const Slice& slice : SlicesOf(description(), box, values.size())) {
        Send(blit, mtl::kCopyTextureToBuffer, texture_, slice.index, box.level, slice.origin,
             slice.size, staging.UseIn(batch), slice.offset, slice.bytes_per_row,
             slice.bytes_per_image, part);
      }
    });
    staging.Read(0, values);
  }

  SampleMover Mover() const {
    return {
        .create = [this](const TextureDescription& plain) { return device_.CreateTexture(plain); },
        .load =
            [this](const std::string& wgsl) {
              const Result shaders =
                  Compile({Language::kWgsl, "samples.wgsl", wgsl},
                          {.target = Target::kMsl, .driver = context_.info().driver});
              REFRACT_CHECK(shaders.ok());
              return device_.CreateProgram(shaders.code, shaders.reflection);
            },
        .draw = [this](const Drawing& drawing) { device_.Draw(drawing); }};
  }

  Device& device_;
  Context& context_;
  Ref<mtl::Texture> texture_;
};

// A `texture_buffer`, whose texels are the bytes of a buffer.
class BufferTexture final : public LinearTexture {
 public:
  BufferTexture(Device& device, const Context& context, const TextureDescription& description)
      : LinearTexture(device, description) {
    const size_t alignment = Send(context.device(), mtl::kMinimumTextureBufferAlignment,
                                  PixelFormatOf(*description.format));
    const size_t row = RoundUp(description.SizeInBytes(), alignment);
    if (memory().offset % alignment != 0 || memory().offset + row > buffer().native_size()) {
      throw Unsupported(Concat("the device needs a texture in a buffer to start and end at a ",
                               "multiple of ", alignment, " bytes"));
    }
    texture_ = Send(buffer().native(), mtl::kNewTextureInBuffer,
                    DescriptorOf(description, mtl::StorageMode::kShared), memory().offset, row);
    if (texture_ == nullptr) FailToAllocate(description);
  }

  mtl::Texture* native() const { return texture_; }
  mtl::Texture* UseIn(const Batch& batch) const {
    buffer().UseIn(batch);
    return texture_;
  }

 private:
  DeviceBuffer& buffer() const { return static_cast<DeviceBuffer&>(*memory().buffer); }

  Ref<mtl::Texture> texture_;
};

}  // namespace

bool Supports(const Context& context, const TextureDescription& description) {
  return FindObstacle(context, description).empty();
}

std::unique_ptr<Texture> CreateTexture(Device& device, Context& context,
                                       const TextureDescription& description) {
  const objc::AutoreleasePool pool;
  if (const std::string obstacle = FindObstacle(context, description); !obstacle.empty()) {
    throw Unsupported(
        Concat("Metal cannot make this texture of ", description.format->name, ": ", obstacle));
  }
  if (description.dimension == Dimension::kBuffer) {
    return std::make_unique<BufferTexture>(device, context, description);
  }
  return std::make_unique<PrivateTexture>(device, context, description);
}

mtl::Texture* NativeTexture(const Texture& texture) {
  return texture.description().dimension == Dimension::kBuffer
             ? static_cast<const BufferTexture&>(texture).native()
             : static_cast<const PrivateTexture&>(texture).native();
}

mtl::Texture* UseTexture(Texture& texture, const Batch& batch) {
  return texture.description().dimension == Dimension::kBuffer
             ? static_cast<BufferTexture&>(texture).UseIn(batch)
             : static_cast<PrivateTexture&>(texture).native();
}

}  // namespace refract::runtime::metal
