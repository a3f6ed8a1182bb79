#include "runtime/metal/formats.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/concat.h"
#include "base/error.h"

namespace refract::runtime::metal {
namespace {

using enum mtl::PixelFormat;
using Tier = mtl::ReadWriteTextureTier;

struct Format {
  std::string_view name;
  mtl::PixelFormat pixel_format;
  Tier read_write = Tier::kNone;  // The lowest tier that reads and writes it, if any does.
};

constexpr auto kFormats = std::to_array<Format>({
    {"r8unorm", kR8Unorm, Tier::k2},
    {"r8snorm", kR8Snorm},
    {"r8uint", kR8Uint, Tier::k2},
    {"r8sint", kR8Sint, Tier::k2},
    {"rg8unorm", kRG8Unorm},
    {"rg8snorm", kRG8Snorm},
    {"rg8uint", kRG8Uint},
    {"rg8sint", kRG8Sint},
    {"rgba8unorm", kRGBA8Unorm, Tier::k2},
    {"rgba8snorm", kRGBA8Snorm},
    {"rgba8uint", kRGBA8Uint, Tier::k2},
    {"rgba8sint", kRGBA8Sint, Tier::k2},
    {"r16unorm", kR16Unorm},
    {"r16snorm", kR16Snorm},
    {"r16uint", kR16Uint, Tier::k2},
    {"r16sint", kR16Sint, Tier::k2},
    {"r16float", kR16Float, Tier::k2},
    {"rg16unorm", kRG16Unorm},
    {"rg16snorm", kRG16Snorm},
    {"rg16uint", kRG16Uint},
    {"rg16sint", kRG16Sint},
    {"rg16float", kRG16Float},
    {"rgba16unorm", kRGBA16Unorm},
    {"rgba16snorm", kRGBA16Snorm},
    {"rgba16uint", kRGBA16Uint, Tier::k2},
    {"rgba16sint", kRGBA16Sint, Tier::k2},
    {"rgba16float", kRGBA16Float, Tier::k2},
    {"r32uint", kR32Uint, Tier::k1},
    {"r32sint", kR32Sint, Tier::k1},
    {"r32float", kR32Float, Tier::k1},
    {"rg32uint", kRG32Uint},
    {"rg32sint", kRG32Sint},
    {"rg32float", kRG32Float},
    {"rgba32uint", kRGBA32Uint, Tier::k2},
    {"rgba32sint", kRGBA32Sint, Tier::k2},
    {"rgba32float", kRGBA32Float, Tier::k2},
    {"rgba8unorm-srgb", kRGBA8UnormSrgb},
    {"bgra8unorm", kBGRA8Unorm},
    {"rgb10a2unorm", kRGB10A2Unorm},
    {"rgb10a2uint", kRGB10A2Uint},
    {"rg11b10ufloat", kRG11B10Float},
    {"depth16unorm", kDepth16Unorm},
    {"depth32float", kDepth32Float},
    {"bgra8unorm-srgb", kBGRA8UnormSrgb},
    {"rgb9e5ufloat", kRGB9E5Float},
    {"stencil8", kStencil8},
    {"depth24plus", kDepth32Float},
    {"depth24plus-stencil8", kDepth32FloatStencil8},
    {"depth32float-stencil8", kDepth32FloatStencil8},
});

const Format& Find(const TexelFormat& format) {
  const auto found = std::ranges::find(kFormats, format.name, &Format::name);
  REFRACT_CHECK(found != kFormats.end());
  return *found;
}

}  // namespace

mtl::PixelFormat PixelFormatOf(const TexelFormat& format) { return Find(format).pixel_format; }

mtl::VertexFormat VertexFormatOf(const VertexInput& input) {
  using enum mtl::VertexFormat;
  struct Row {
    ScalarType scalar;
    bool normalized;
    std::array<mtl::VertexFormat, 4> by_lanes;
  };
  constexpr auto kRows = std::to_array<Row>({
      {ScalarType::kU8, false, {kUChar, kUChar2, kUChar3, kUChar4}},
      {ScalarType::kI8, false, {kChar, kChar2, kChar3, kChar4}},
      {ScalarType::kU8,
       true,
       {kUCharNormalized, kUChar2Normalized, kUChar3Normalized, kUChar4Normalized}},
      {ScalarType::kI8,
       true,
       {kCharNormalized, kChar2Normalized, kChar3Normalized, kChar4Normalized}},
      {ScalarType::kU16, false, {kUShort, kUShort2, kUShort3, kUShort4}},
      {ScalarType::kI16, false, {kShort, kShort2, kShort3, kShort4}},
      {ScalarType::kU16,
       true,
       {kUShortNormalized, kUShort2Normalized, kUShort3Normalized, kUShort4Normalized}},
      {ScalarType::kI16,
       true,
       {kShortNormalized, kShort2Normalized, kShort3Normalized, kShort4Normalized}},
      {ScalarType::kF16, false, {kHalf, kHalf2, kHalf3, kHalf4}},
      {ScalarType::kF32, false, {kFloat, kFloat2, kFloat3, kFloat4}},
      {ScalarType::kI32, false, {kInt, kInt2, kInt3, kInt4}},
      {ScalarType::kU32, false, {kUInt, kUInt2, kUInt3, kUInt4}},
  });
  if (input.packing == VertexInput::Packing::kBgra) return kUChar4NormalizedBgra;
  if (input.packing == VertexInput::Packing::k1010102) {
    return input.scalar == ScalarType::kI32 ? kInt1010102Normalized : kUInt1010102Normalized;
  }
  for (const auto& [scalar, normalized, by_lanes] : kRows) {
    if (scalar == input.scalar && normalized == input.normalized)
      return by_lanes.at(input.lanes - 1);
  }
  throw Unsupported(
      Concat("Metal has no vertex format for the input at location ", input.location));
}

bool CanWrite(mtl::Device* device, const TexelFormat& format) {
  const bool needs_apple = format.name.ends_with("-srgb") || PixelFormatOf(format) == kRGB9E5Float;
  return needs_apple ? Send(device, mtl::kSupportsFamily, mtl::GPUFamily::kApple7)
                     : format.is_color();
}

bool CanDrawTo(mtl::Device* device, const TexelFormat& format) {
  return PixelFormatOf(format) != kRGB9E5Float || CanWrite(device, format);
}

bool CanReadAndWrite(mtl::Device* device, const TexelFormat& format) {
  const Tier needed = Find(format).read_write;
  return needed != Tier::kNone && needed <= Send(device, mtl::kReadWriteTextureSupport);
}

}  // namespace refract::runtime::metal
