#include "metal_mock/library/resources.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <utility>

#include "metal_mock/library/device.h"
#include "metal_mock/library/foundation.h"
#include "platform/machine.h"

namespace metal_mock {
namespace {

using Dimension = refract::TextureShape::Dimension;
using runtime::Sampler;
using runtime::TextureDescription;

// Every descriptor starts with Metal's defaults.
struct TextureDescriptor : Object {
  using Api = mtl::TextureDescriptor;
  mtl::TextureType type = mtl::TextureType::k2D;
  mtl::PixelFormat format = mtl::PixelFormat::kRGBA8Unorm;
  UInteger width = 1, height = 1, depth = 1, array_length = 1, levels = 1, samples = 1;
  mtl::StorageMode storage = mtl::StorageMode::kManaged;
  mtl::TextureUsage usage = mtl::TextureUsage::kShaderRead;
};

struct SamplerDescriptor : Object {
  using Api = mtl::SamplerDescriptor;
  mtl::SamplerMinMagFilter min_filter{}, mag_filter{};
  mtl::SamplerMipFilter mip_filter{};
  mtl::SamplerAddressMode s{}, t{}, r{};
  bool normalized = true;
  mtl::CompareFunction compare{};
  bool supports_argument_buffers = false;
};

// No texture shares its ID with a sampler, so a host that mixes them up is caught.
uint64_t NewId() {
  static uint64_t last = 0;
  return ++last;
}

std::map<uint64_t, std::weak_ptr<SamplerState>>& SamplersById() {
  static auto* const samplers = new std::map<uint64_t, std::weak_ptr<SamplerState>>;
  return *samplers;
}

Dimension DimensionOf(mtl::TextureType type) {
  using enum mtl::TextureType;
  if (type == k1D || type == k1DArray) return Dimension::k1D;
  if (type == k2D || type == k2DArray || type == k2DMultisample) return Dimension::k2D;
  if (type == kCube || type == kCubeArray) return Dimension::kCube;
  Require(type == k3D || type == kTextureBuffer, "that is not a texture type");
  return type == k3D ? Dimension::k3D : Dimension::kBuffer;
}

TextureDescription Validate(const TextureDescriptor& texture) {
  using enum mtl::TextureType;
  const Dimension dimension = DimensionOf(texture.type);
  const runtime::TexelFormat& format = TexelFormatOf(texture.format);
  const bool is_line = dimension == Dimension::k1D || dimension == Dimension::kBuffer;
  const bool is_cube = dimension == Dimension::kCube;
  const bool arrayed =
      texture.type == k1DArray || texture.type == k2DArray || texture.type == kCubeArray;
  const bool is_written = (texture.usage | mtl::TextureUsage::kShaderWrite) == texture.usage;
  const UInteger longest = std::max({texture.width, texture.height, texture.depth});
  const UInteger layers = texture.array_length * (is_cube ? 6 : 1);

  Require(std::min({texture.width, texture.height, texture.depth, layers, texture.levels}) > 0,
          "a size or a count is 0");
  Require(longest <= (texture.type == kTextureBuffer ? 1U << 26
                      : texture.type == k3D          ? 2048
                                                     : 16384) &&
              layers <= 2048,
          "the texture is too large");
  Require(!is_line || texture.height == 1, "the height must be 1");
  Require(texture.type == k3D || texture.depth == 1, "the depth must be 1");
  Require(arrayed || texture.array_length == 1, "arrayLength must be 1");
  Require(!is_cube || texture.width == texture.height, "a cube's faces must be square");
  Require(texture.levels <= (is_line || texture.samples > 1 ? 1U : std::bit_width(longest)),
          "it has too many levels");
  Require((texture.samples > 1) == (texture.type == k2DMultisample) &&
              SupportsSampleCount(texture.samples),
          "sampleCount does not suit the type or the device");
  Require(format.is_color() || (!is_line && texture.type != k3D), "that type cannot hold depth");
  if (!format.is_color() || texture.samples > 1) {
    Require(texture.storage == mtl::StorageMode::kPrivate, "its storage must be private");
    Require(!is_written, "a shader cannot write it");
  }
  return {.format = &format,
          .usage = is_written ? TextureDescription::Usage::kSampledAndStorage
                              : TextureDescription::Usage::kSampled,
          .dimension = dimension,
          .arrayed = arrayed,
          .size = {static_cast<uint32_t>(texture.width), static_cast<uint32_t>(texture.height),
                   static_cast<uint32_t>(texture.depth)},
          .layers = static_cast<uint32_t>(layers),
          .levels = static_cast<uint32_t>(texture.levels),
          .samples = static_cast<uint32_t>(texture.samples)};
}

Shared<Texture> MakeTexture(const TextureDescriptor& descriptor,
                            const TextureDescription& description, Shared<Buffer> buffer) {
  if (HasQuirk("no_texture")) return nullptr;
  auto texture = std::make_shared<Texture>();
  texture->id = NewId();
  texture->type = descriptor.type;
  texture->format = descriptor.format;
  texture->usage = descriptor.usage;
  texture->buffer = std::move(buffer);
  texture->texels = Gpu().CreateTexture(description);
  return texture;
}

Sampler::Address AddressOf(mtl::SamplerAddressMode mode) {
  using enum mtl::SamplerAddressMode;
  if (mode == kRepeat) return Sampler::Address::kRepeat;
  if (mode == kMirrorRepeat) return Sampler::Address::kMirror;
  Require(mode == kClampToEdge || mode == kClampToZero, "the mock lacks that address mode");
  return mode == kClampToZero ? Sampler::Address::kBorder : Sampler::Address::kClamp;
}

Sampler::Compare CompareOf(mtl::CompareFunction function) {
  using enum mtl::CompareFunction;
  using Compare = Sampler::Compare;
  switch (function) {
    case kNever:
      return Compare::kNone;
    case kLess:
      return Compare::kLess;
    case kEqual:
      return Compare::kEqual;
    case kLessEqual:
      return Compare::kLessEqual;
    case kGreater:
      return Compare::kGreater;
    case kNotEqual:
      return Compare::kNotEqual;
    case kGreaterEqual:
      return Compare::kGreaterEqual;
    case kAlways:
      break;
  }
  Abort("the mock lacks that comparison");
}

Sampler Validate(const SamplerDescriptor& descriptor) {
  using enum mtl::SamplerMipFilter;
  const Sampler sampler = {.linear = descriptor.min_filter == mtl::SamplerMinMagFilter::kLinear,
                           .normalized = descriptor.normalized,
                           .address = AddressOf(descriptor.s),
                           .compare = CompareOf(descriptor.compare)};
  Require(descriptor.s == descriptor.t && descriptor.s == descriptor.r &&
              descriptor.min_filter == descriptor.mag_filter,
          "the mock has one address mode and one filter for a sampler");
  if (sampler.normalized) {
    Require(descriptor.mip_filter == (sampler.linear ? kLinear : kNearest),
            "the mock filters between levels as it does between texels");
  } else {
    Require(descriptor.mip_filter == kNotMipmapped &&
                sampler.address != Sampler::Address::kRepeat &&
                sampler.address != Sampler::Address::kMirror,
            "unnormalized coordinates must be clamped, and not mipmapped");
  }
  return sampler;
}

void DefineTextures() {
  DefineClass<TextureDescriptor>();
  DefineSetter<&TextureDescriptor::type>("setTextureType:");
  DefineSetter<&TextureDescriptor::format>("setPixelFormat:");
  DefineSetter<&TextureDescriptor::width>("setWidth:");
  DefineSetter<&TextureDescriptor::height>("setHeight:");
  DefineSetter<&TextureDescriptor::depth>("setDepth:");
  DefineSetter<&TextureDescriptor::array_length>("setArrayLength:");
  DefineSetter<&TextureDescriptor::levels>("setMipmapLevelCount:");
  DefineSetter<&TextureDescriptor::samples>("setSampleCount:");
  DefineSetter<&TextureDescriptor::storage>("setStorageMode:");
  DefineSetter<&TextureDescriptor::usage>("setUsage:");
  Define("newTextureWithDescriptor:",
         [](Device& self, const Shared<TextureDescriptor>& descriptor) {
           Require(self.is_apple || descriptor->storage != mtl::StorageMode::kShared,
                   "only Apple's GPUs have shared textures");
           Require(descriptor->format != mtl::PixelFormat::kRGBA8UnormSrgb || self.is_apple ||
                       (descriptor->usage | mtl::TextureUsage::kShaderWrite) != descriptor->usage,
                   "only Apple's GPUs write sRGB");
           return MakeTexture(*descriptor, Validate(*descriptor), nullptr);
         });
  Define(
      "newTextureWithDescriptor:offset:bytesPerRow:",
      [](Buffer& self, const Shared<TextureDescriptor>& descriptor, UInteger offset, UInteger row) {
        TextureDescription description = Validate(*descriptor);
        Require(descriptor->type == mtl::TextureType::kTextureBuffer,
                "the mock puts only a texture_buffer in a buffer");
        Require(descriptor->storage == mtl::StorageMode::kShared,
                "the texture's storage mode is not the buffer's");
        Require(offset % kTextureBufferAlignment == 0 && row % kTextureBufferAlignment == 0,
                "the offset or the row is not aligned");
        Require(description.SizeInBytes() <= self.Range(offset, row).size(),
                "the row is too short");
        description.memory = {self.memory.get(), offset, description.SizeInBytes()};
        return MakeTexture(*descriptor, description, self.shared_from_this());
      });
}

void DefineSamplers() {
  DefineClass<SamplerDescriptor>();
  DefineSetter<&SamplerDescriptor::min_filter>("setMinFilter:");
  DefineSetter<&SamplerDescriptor::mag_filter>("setMagFilter:");
  DefineSetter<&SamplerDescriptor::mip_filter>("setMipFilter:");
  DefineSetter<&SamplerDescriptor::s>("setSAddressMode:");
  DefineSetter<&SamplerDescriptor::t>("setTAddressMode:");
  DefineSetter<&SamplerDescriptor::r>("setRAddressMode:");
  DefineSetter<&SamplerDescriptor::normalized>("setNormalizedCoordinates:");
  DefineSetter<&SamplerDescriptor::compare>("setCompareFunction:");
  DefineSetter<&SamplerDescriptor::supports_argument_buffers>("setSupportArgumentBuffers:");
  Define("newSamplerStateWithDescriptor:",
         [](Device&, const Shared<SamplerDescriptor>& descriptor) {
           auto state = std::make_shared<SamplerState>();
           state->sampler = Validate(*descriptor);
           if (descriptor->supports_argument_buffers) {
             state->id = NewId();
             SamplersById()[state->id] = state;
           }
           return HasQuirk("no_sampler") ? nullptr : state;
         });
}

void RequireHandles() {
  Require(MacOsVersion() >= 13, "it needs macOS 13");
  Require(!HasQuirk("tier1"), "it needs argument buffers of tier 2");
}

void DefineHandles() {
  Define("argumentBuffersSupport", [](Device&) {
    return HasQuirk("tier1") ? mtl::ArgumentBuffersTier::k1 : mtl::ArgumentBuffersTier::k2;
  });
  Define("gpuAddress", [](Buffer& self) {
    RequireHandles();
    return self.address();
  });
  Define("gpuResourceID", [](Texture& self) {
    RequireHandles();
    return mtl::ResourceID{self.id};
  });
  Define("gpuResourceID", [](SamplerState& self) {
    RequireHandles();
    Require(self.id != 0, "the sampler needs supportArgumentBuffers");
    return mtl::ResourceID{self.id};
  });
}

}  // namespace

Shared<SamplerState> FindSampler(uint64_t id) {
  const auto found = SamplersById().find(id);
  return found == SamplersById().end() ? nullptr : found->second.lock();
}

Buffer::Buffer(size_t size) : length(size), memory(Gpu().CreateBuffer(size)) { SetResident(false); }

std::span<std::byte> Buffer::Range(UInteger offset, UInteger size) const {
  Require(offset <= length && size <= length - offset, size, " bytes at ", offset,
          " are past the end of a buffer of ", length);
  return {memory->host_memory() + offset, size};
}

// metal-cpu runs a function in a forked process, and gives each buffer pages of its own. So we can
// hide a buffer from the function by leaving its pages out of the fork.
void Buffer::SetResident(bool is_resident) const {
  const size_t before = address() % refract::platform::SizeOfPage();
  const int result = madvise(memory->host_memory() - before, before + length,
                             is_resident ? MADV_DOFORK : MADV_DONTFORK);
  Require(result == 0, "madvise failed");
}

void DefineResources() {
  Define("newBufferWithLength:options:", [](Device&, UInteger length,
                                            mtl::ResourceOptions options) {
    Require(length > 0 && length <= MaxBufferLength(), "a buffer cannot have ", length, " bytes");
    Require(options == mtl::ResourceOptions::kStorageModeShared,
            "the mock has only shared buffers");
    return HasQuirk("no_buffer") ? nullptr : std::make_shared<Buffer>(length);
  });
  Define("length", [](Buffer& self) -> UInteger { return self.length; });
  Define("contents", [](Buffer& self) -> void* { return self.memory->host_memory(); });
  DefineTextures();
  DefineSamplers();
  DefineHandles();
}

}  // namespace metal_mock
