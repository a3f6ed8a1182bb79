// Neither Vulkan nor Metal can copy between a buffer and a multisampled texture. So the samples go
// through a plain texture that has a texel for each of them, and a draw moves them from one texture
// to the other.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "runtime/device.h"

namespace refract::runtime {

// The plain texture for a multisampled one.
TextureDescription SpreadOut(TextureDescription multisampled, TextureDescription::Usage usage);

// The WGSL that moves that texture's samples, in either direction.
std::string SampleMoveShaders(const TextureDescription& multisampled);

// `program` holds those shaders. One of the textures is multisampled, and the other is plain.
Drawing SampleMove(Program& program, Texture& from, Texture& to);

// Does all of that with a driver's own textures, programs and draws. A shader cannot write a
// stencil, so a stencil moves one bit at a time, through the stencil test.
struct SampleMover {
  void Write(Texture& texture, std::span<const std::byte> samples) const;
  void Read(Texture& texture, std::span<std::byte> samples) const;

  std::function<std::unique_ptr<Texture>(const TextureDescription&)> create;
  std::function<std::unique_ptr<Program>(const std::string& wgsl)> load;
  std::function<void(const Drawing&)> draw;
};

}  // namespace refract::runtime
