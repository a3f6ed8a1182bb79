#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "metal_mock/library/mock.h"
#include "runtime/device.h"

namespace metal_mock {

struct Resource : Object {
  using Api = mtl::Resource;
};

struct Buffer : Resource, std::enable_shared_from_this<Buffer> {
  using Api = mtl::Buffer;
  explicit Buffer(size_t size);

  // On the mock, a buffer's address on the GPU is its address on the host.
  uint64_t address() const { return reinterpret_cast<uintptr_t>(memory->host_memory()); }
  // Aborts if the bytes are not all in the buffer.
  std::span<std::byte> Range(UInteger offset, UInteger size) const;
  // A function faults on a buffer that is not resident, as it may on a GPU.
  void SetResident(bool is_resident) const;

  size_t length;
  std::unique_ptr<runtime::Buffer> memory;
};

struct Texture : Resource {
  using Api = mtl::Texture;
  bool Allows(mtl::TextureUsage wanted) const { return (usage | wanted) == usage; }
  const runtime::TextureDescription& description() const { return texels->description(); }

  uint64_t id = 0;
  mtl::TextureType type{};
  mtl::PixelFormat format{};
  mtl::TextureUsage usage = mtl::TextureUsage::kShaderRead;
  Shared<Buffer> buffer;  // Set if the texels lie in one.
  std::unique_ptr<runtime::Texture> texels;
};

struct SamplerState : Object {
  using Api = mtl::SamplerState;
  runtime::Sampler sampler;
  uint64_t id = 0;  // 0 unless the sampler supports argument buffers.
};

// Null if no sampler has that ID, or if it is gone.
Shared<SamplerState> FindSampler(uint64_t id);

// Aborts if it is no format that the mock knows.
const runtime::TexelFormat& TexelFormatOf(mtl::PixelFormat format);
// Whether one function can both read and write it, at the device's tier.
bool IsReadWriteFormat(mtl::PixelFormat format);

}  // namespace metal_mock
