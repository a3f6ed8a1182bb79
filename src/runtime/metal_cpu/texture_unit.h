#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "metal_standin/include/detail/texture_unit.h"
#include "runtime/texture.h"

namespace refract::runtime::metal_cpu {

__metal::SamplerState StateOf(const Sampler& sampler);

// Reads, writes and samples one texture for a kernel. A read out of range is trapped, and a write
// out of range is dropped.
class CpuTextureUnit : public __metal::TextureUnit {
 public:
  CpuTextureUnit(const TextureDescription& description, std::span<std::byte> texels);

 private:
  using Color = __metal::Color;
  using Lookup = __metal::Lookup;
  using Index = std::array<int64_t, 3>;

  // A place in one level, in texels.
  struct Point {
    std::array<double, 3> xyz{};
    uint32_t layer = 0;
    uint32_t level = 0;
  };

  bool is_cube() const { return description_.dimension == TextureShape::Dimension::kCube; }
  size_t axes() const;

  // Null if the texture has no such texel.
  std::byte* Find(__metal::TexelPosition position) const;
  Color Sample(const Lookup& lookup) const;
  double LevelOfDetail(const Lookup& lookup) const;
  Point Locate(const Lookup& lookup, uint32_t level) const;
  Color Filter(const Lookup& lookup, const Point& point, bool linear) const;
  Color Gather(const Lookup& lookup) const;
  // The texel at `index` in the point's layer and level, after addressing and comparison.
  Color Fetch(const Lookup& lookup, const Point& point, Index index) const;

  TextureDescription description_;
  std::span<std::byte> texels_;
};

}  // namespace refract::runtime::metal_cpu
