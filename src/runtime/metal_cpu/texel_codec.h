// Converts between a stored texel and the color that a kernel sees.
#pragma once

#include <cstddef>

#include "metal_standin/include/detail/texture_unit.h"
#include "runtime/texture.h"

namespace refract::runtime::metal_cpu {

__metal::Color DecodeTexel(const TexelFormat& format, const std::byte* texel);
void EncodeTexel(const TexelFormat& format, __metal::Color color, std::byte* texel);

}  // namespace refract::runtime::metal_cpu
