#include "runtime/metal_cpu/texture_unit.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "runtime/metal_cpu/child_process.h"
#include "runtime/metal_cpu/raster/depth.h"
#include "runtime/texel_codec.h"

namespace refract::runtime::metal_cpu {
namespace {

using __metal::Color;
using __metal::SamplerState;
using __metal::TexelPosition;
using Address = SamplerState::Address;
using Compare = SamplerState::Compare;
using Direction = std::array<double, 3>;

constexpr uint32_t kCubeFaces = 6;

// The direction of each face of a cube, then those in which its u and its v grow.
constexpr std::array<Direction, 3> kFaces[kCubeFaces] = {
    {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}}, {{{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
    {{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}},   {{{0, -1, 0}, {1, 0, 0}, {0, 0, -1}}},
    {{{0, 0, 1}, {1, 0, 0}, {0, -1, 0}}},  {{{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}};

double Dot(const Direction& a, const Direction& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

struct FacePoint {
  uint32_t face;
  double u;  // From 0 to 1.
  double v;
};

FacePoint Project(const Direction& direction) {
  uint32_t face = 0;
  for (uint32_t other = 1; other < kCubeFaces; ++other) {
    if (Dot(direction, kFaces[other][0]) >= Dot(direction, kFaces[face][0])) face = other;
  }
  const auto& [out, across, down] = kFaces[face];
  const double side = 2 * Dot(direction, out);
  return {face, Dot(direction, across) / side + 0.5, Dot(direction, down) / side + 0.5};
}

// How fast the projection of a direction moves across its face, when the direction moves by `step`.
double SpeedOnFace(const Direction& direction, const Direction& step) {
  const auto& [out, across, down] = kFaces[Project(direction).face];
  const double major = Dot(direction, out);
  const auto along = [&](const Direction& axis) {
    return (Dot(step, axis) * major - Dot(direction, axis) * Dot(step, out)) / (2 * major * major);
  };
  return std::hypot(along(across), along(down));
}

Direction Unproject(FacePoint point) {
  auto [direction, across, down] = kFaces[point.face];
  for (size_t axis = 0; axis < direction.size(); ++axis) {
    direction[axis] += (2 * point.u - 1) * across[axis] + (2 * point.v - 1) * down[axis];
  }
  return direction;
}

// Any coordinate gives some index, a NaN included.
int64_t Floor(double x) {
  return static_cast<int64_t>(std::floor(std::fmin(std::fmax(x, -0x1p40), 0x1p40)));
}

// Returns nothing if the index selects the border color.
std::optional<int64_t> Wrap(Address address, int64_t index, int64_t size) {
  const auto modulo = [](int64_t a, int64_t b) { return (a % b + b) % b; };
  switch (address) {
    case Address::kEdge:
      return std::clamp<int64_t>(index, 0, size - 1);
    case Address::kRepeat:
      return modulo(index, size);
    case Address::kMirror:
      return std::min(modulo(index, 2 * size), modulo(-1 - index, 2 * size));
    case Address::kZero:
    case Address::kBorder:
      break;
  }
  return 0 <= index && index < size ? std::optional(index) : std::nullopt;
}

Color ColorOf(const TexelFormat& format, const std::byte* texel) {
  return std::bit_cast<Color>(DecodeTexel(format, texel));
}

Color BorderOf(const SamplerState& sampler, Address address, const TexelFormat& format) {
  if (address == Address::kZero || sampler.border == SamplerState::Border::kTransparentBlack) {
    const std::array<std::byte, sizeof(Color)> zeros{};
    return ColorOf(format, zeros.data());
  }
  const double gray = sampler.border == SamplerState::Border::kOpaqueWhite ? 1 : 0;
  return {{gray, gray, gray, 1}};
}

// We skip a texel whose weight is 0, because multiplying an infinity or a NaN by 0 would give a
// NaN.
void Accumulate(Color& sum, const Color& color, double weight) {
  if (weight == 0) return;
  for (size_t channel = 0; channel < 4; ++channel)
    sum.channels[channel] += weight * color.channels[channel];
}

}  // namespace

SamplerState StateOf(const Sampler& sampler) {
  // These names follow the order of Sampler's enumerators.
  constexpr Address kAddresses[] = {Address::kEdge, Address::kRepeat, Address::kMirror,
                                    Address::kZero};
  constexpr Compare kCompares[] = {Compare::kNever,       Compare::kLess,    Compare::kEqual,
                                   Compare::kLessEqual,   Compare::kGreater, Compare::kNotEqual,
                                   Compare::kGreaterEqual};
  const Address address = kAddresses[static_cast<size_t>(sampler.address)];
  // GCC 15 does not infer this type, because of the defaults of its bit-fields.
  return SamplerState{
      .normalized = sampler.normalized,
      .magnifies_linearly = sampler.linear,
      .minifies_linearly = sampler.linear,
      .mip = sampler.linear ? SamplerState::Mip::kLinear : SamplerState::Mip::kNearest,
      .compare = kCompares[static_cast<size_t>(sampler.compare)],
      .address = {address, address, address}};
}

CpuTextureUnit::CpuTextureUnit(const TextureDescription& description, std::span<std::byte> texels)
    : TextureUnit{}, description_(description), texels_(texels) {
  std::ranges::copy(description.size, size);
  array_size = description.layers / (is_cube() ? kCubeFaces : 1);
  levels = description.levels;
  samples = description.samples;
  read = [](const TextureUnit& unit, TexelPosition position) {
    const auto& self = static_cast<const CpuTextureUnit&>(unit);
    const std::byte* texel = self.Find(position);
    if (texel == nullptr) RaiseTrap("a read outside a texture");
    return ColorOf(*self.description_.format, texel);
  };
  write = [](const TextureUnit& unit, TexelPosition position, Color color) {
    const auto& self = static_cast<const CpuTextureUnit&>(unit);
    if (std::byte* texel = self.Find(position))
      EncodeTexel(*self.description_.format, color.channels, texel);
  };
  sample = [](const TextureUnit& unit, const Lookup& lookup) {
    return static_cast<const CpuTextureUnit&>(unit).Sample(lookup);
  };
}

size_t CpuTextureUnit::axes() const {
  using enum TextureShape::Dimension;
  return description_.dimension == k1D ? 1 : description_.dimension == k3D ? 3 : 2;
}

std::byte* CpuTextureUnit::Find(TexelPosition position) const {
  if (position.level >= levels || position.layer >= description_.layers ||
      position.sample >= samples)
    return nullptr;
  const Extent extent = description_.SizeOfLevel(position.level);
  size_t index = position.layer;
  for (size_t axis = extent.size(); axis-- > 0;) {
    if (position.xyz[axis] >= extent[axis]) return nullptr;
    index = index * extent[axis] + position.xyz[axis];
  }
  index = index * samples + position.sample;
  return &texels_[description_.OffsetOfLevel(position.level) + index * description_.format->size];
}

Color CpuTextureUnit::Sample(const Lookup& lookup) const {
  if (lookup.gathered_channel >= 0) return Gather(lookup);
  const SamplerState& sampler = lookup.sampler;
  constexpr double kStep = 1.0 / SamplerState::kStepsInLevel;
  double lod =
      std::fmin(std::fmax(LevelOfDetail(lookup), sampler.min_lod * kStep), sampler.max_lod * kStep);
  const bool linear = lod > 0 ? sampler.minifies_linearly : sampler.magnifies_linearly;
  lod = sampler.mip == SamplerState::Mip::kNone ? 0 : std::clamp<double>(lod, 0, levels - 1);
  if (sampler.mip == SamplerState::Mip::kNearest) lod = std::ceil(lod - 0.5);

  const auto finer = static_cast<uint32_t>(lod);
  Color color{};
  Accumulate(color, Filter(lookup, Locate(lookup, finer), linear), 1 - (lod - finer));
  if (lod > finer)
    Accumulate(color, Filter(lookup, Locate(lookup, finer + 1), linear), lod - finer);
  return color;
}

double CpuTextureUnit::LevelOfDetail(const Lookup& lookup) const {
  if (!lookup.has_gradients) return lookup.lod;
  const auto& [x, y, z] = lookup.coordinates;
  const auto length = [&](const float (&gradient)[3]) {
    const Direction step = {gradient[0], gradient[1], gradient[2]};
    if (is_cube()) return SpeedOnFace({x, y, z}, step) * size[0];
    return std::hypot(step[0] * size[0], step[1] * size[1], step[2] * size[2]);
  };
  return lookup.lod + std::log2(std::max(length(lookup.gradients[0]), length(lookup.gradients[1])));
}

CpuTextureUnit::Point CpuTextureUnit::Locate(const Lookup& lookup, uint32_t level) const {
  const auto& [x, y, z] = lookup.coordinates;
  Point point = {{x, y, z}, std::min(lookup.layer, array_size - 1), level};
  if (is_cube()) {
    const FacePoint projected = Project(point.xyz);
    point = {{projected.u, projected.v}, point.layer * kCubeFaces + projected.face, level};
  }
  const Extent extent = description_.SizeOfLevel(level);
  for (size_t axis = 0; axis < axes(); ++axis) {
    if (lookup.sampler.normalized) point.xyz[axis] *= extent[axis];
    point.xyz[axis] += lookup.offset[axis];
  }
  return point;
}

Color CpuTextureUnit::Filter(const Lookup& lookup, const Point& point, bool linear) const {
  const auto& [x, y, z] = point.xyz;
  if (!linear) return Fetch(lookup, point, {Floor(x), Floor(y), Floor(z)});
  Color color{};
  for (uint32_t corner = 0; corner < 1u << axes(); ++corner) {
    Index index{};
    double weight = 1;
    for (size_t axis = 0; axis < axes(); ++axis) {
      const double from_center = point.xyz[axis] - 0.5;
      index[axis] = Floor(from_center) + (corner >> axis & 1);
      weight *= 1 - std::abs(from_center - static_cast<double>(index[axis]));
    }
    Accumulate(color, Fetch(lookup, point, index), weight);
  }
  return color;
}

// The four texels are listed counterclockwise from the lower left.
Color CpuTextureUnit::Gather(const Lookup& lookup) const {
  const Point point = Locate(lookup, 0);
  const int64_t x = Floor(point.xyz[0] - 0.5);
  const int64_t y = Floor(point.xyz[1] - 0.5);
  const auto at = [&](Index index) {
    return Fetch(lookup, point, index).channels[lookup.gathered_channel];
  };
  return {{at({x, y + 1}), at({x + 1, y + 1}), at({x + 1, y}), at({x, y})}};
}

Color CpuTextureUnit::Fetch(const Lookup& lookup, const Point& point, Index index) const {
  const Extent extent = description_.SizeOfLevel(point.level);
  TexelPosition position = {{}, point.layer, point.level};
  if (is_cube()) {
    // A texel past the edge of a face is on the next one.
    const auto center = [&](size_t axis) {
      return (static_cast<double>(index[axis]) + 0.5) / extent[0];
    };
    const FacePoint moved = Project(Unproject({point.layer % kCubeFaces, center(0), center(1)}));
    position.layer = point.layer / kCubeFaces * kCubeFaces + moved.face;
    index = {Floor(moved.u * extent[0]), Floor(moved.v * extent[0])};
  }

  std::optional<Color> border;
  for (size_t axis = 0; axis < axes(); ++axis) {
    const Address address = is_cube() ? Address::kEdge : lookup.sampler.address[axis];
    const std::optional<int64_t> wrapped = Wrap(address, index[axis], extent[axis]);
    if (!wrapped) border = BorderOf(lookup.sampler, address, *description_.format);
    position.xyz[axis] = static_cast<uint32_t>(wrapped.value_or(0));
  }
  Color color = border ? *border : ColorOf(*description_.format, Find(position));
  if (lookup.compares) {
    const auto depth = static_cast<float>(color.channels[0]);
    color.channels[0] = raster::Passes(lookup.sampler.compare, lookup.reference, depth) ? 1 : 0;
  }
  return color;
}

}  // namespace refract::runtime::metal_cpu
