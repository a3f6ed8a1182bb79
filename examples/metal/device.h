// Stands in for an engine's own Metal code. Nothing here knows of Refract.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "messages.h"

inline constexpr uint64_t kRgba8Unorm = 70;  // The MTLPixelFormat of every texture here.

// MTLTextureUsage's bits.
inline constexpr uint64_t kShaderRead = 1;
inline constexpr uint64_t kShaderWrite = 2;
inline constexpr uint64_t kRenderTarget = 4;

// Takes ownership of a new object. If it is null, throws std::runtime_error with the error's text.
Owned Require(Id object, const std::string& what, Id error = nullptr);

class Device {
 public:
  Device();

  Id get() const { return device_; }
  // The command buffer that is being recorded.
  Id commands() const { return commands_; }

  // A new buffer or texture is filled with zeros.
  Owned NewBuffer(size_t size) const;
  Owned NewTexture(uint32_t width, uint32_t height, uint64_t usage);
  // The sampler picks the nearest texel.
  Owned NewSampler() const;

  // Runs all that has been recorded, and returns the texture's texels by rows from the top.
  std::vector<uint32_t> Read(Id texture, uint32_t width, uint32_t height);

 private:
  Owned all_devices_;
  Id device_ = nullptr;
  Owned queue_;
  Id commands_ = nullptr;
};
