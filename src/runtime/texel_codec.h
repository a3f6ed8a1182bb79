// Converts between a stored texel and the color that a kernel sees.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "runtime/texture.h"

namespace refract::runtime {

// A color is red, green, blue and alpha. A double holds a channel of any format exactly.
std::array<double, 4> DecodeTexel(const TexelFormat& format, const std::byte* texel);
void EncodeTexel(const TexelFormat& format, std::span<const double, 4> color, std::byte* texel);

}  // namespace refract::runtime
