// Vulkan cannot copy between a buffer and a multisampled image. So the samples go through a plain
// image that has a texel for each of them, and a draw moves them from one image to the other.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/texture.h"
#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

void WriteSamples(Context& context, Texture& texture, std::span<const std::byte> samples);
void ReadSamples(Context& context, Texture& texture, std::span<std::byte> samples);

}  // namespace refract::runtime::vulkan
