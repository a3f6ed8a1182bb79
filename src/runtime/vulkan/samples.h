// Writes and reads a multisampled image, by the draws of runtime/sample_moves.h.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/texture.h"
#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

void WriteSamples(Context& context, Texture& texture, std::span<const std::byte> samples);
void ReadSamples(Context& context, Texture& texture, std::span<std::byte> samples);

}  // namespace refract::runtime::vulkan
