#include "runtime/depth_stencil.h"

#include <cmath>
#include <cstdint>
#include <cstring>

namespace refract::runtime {
namespace {

struct Texel {
  float depth;
  float stencil;
};

}  // namespace

DepthStencilPlanes::DepthStencilPlanes(size_t texel_bytes)
    : depths(texel_bytes / sizeof(Texel) * sizeof(float)), stencils(texel_bytes / sizeof(Texel)) {}

DepthStencilPlanes DepthStencilPlanes::Split(std::span<const std::byte> texels) {
  DepthStencilPlanes planes(texels.size());
  for (size_t index = 0; index < planes.stencils.size(); ++index) {
    Texel texel{};
    std::memcpy(&texel, &texels[index * sizeof(Texel)], sizeof(Texel));
    std::memcpy(&planes.depths[index * sizeof(float)], &texel.depth, sizeof(float));
    const float stencil = std::fmin(std::fmax(texel.stencil, 0.0F), float{UINT8_MAX});
    planes.stencils[index] = std::byte{static_cast<uint8_t>(stencil)};
  }
  return planes;
}

void DepthStencilPlanes::Join(std::span<std::byte> texels) const {
  for (size_t index = 0; index < stencils.size(); ++index) {
    Texel texel = {.depth = 0,
                   .stencil = static_cast<float>(static_cast<uint8_t>(stencils[index]))};
    std::memcpy(&texel.depth, &depths[index * sizeof(float)], sizeof(float));
    std::memcpy(&texels[index * sizeof(Texel)], &texel, sizeof(Texel));
  }
}

}  // namespace refract::runtime
