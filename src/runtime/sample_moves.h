// Neither Vulkan nor Metal can copy between a buffer and a multisampled texture. So the samples go
// through a plain texture that has a texel for each of them, and a draw moves them from one texture
// to the other.
#pragma once

#include <string>

#include "runtime/device.h"

namespace refract::runtime {

// The plain texture for a multisampled one.
TextureDescription SpreadOut(TextureDescription multisampled, TextureDescription::Usage usage);

// The WGSL that moves that texture's samples, in either direction.
std::string SampleMoveShaders(const TextureDescription& multisampled);

// `program` holds those shaders. One of the textures is multisampled, and the other is plain.
Drawing SampleMove(Program& program, Texture& from, Texture& to);

}  // namespace refract::runtime
