// A texel of a format such as depth24plus-stencil8 holds both values, as two floats. Graphics APIs
// copy the depths and the stencils separately, so this takes such texels apart and joins them.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/buffer.h"

namespace refract::runtime {

struct DepthStencilPlanes {
  // Has room for the planes of that many bytes of texels.
  explicit DepthStencilPlanes(size_t texel_bytes);
  static DepthStencilPlanes Split(std::span<const std::byte> texels);
  void Join(std::span<std::byte> texels) const;

  Bytes depths;    // These are in the format depth32float.
  Bytes stencils;  // These are in the format stencil8.
};

}  // namespace refract::runtime
