#include "runtime/metal/formats.h"

#include <algorithm>
#include <array>
#include <string_view>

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
  constexpr std::array kHalves = {kHalf, kHalf2, kHalf3, kHalf4};
  constexpr std::array kFloats = {kFloat, kFloat2, kFloat3, kFloat4};
  constexpr std::array kSigned = {kInt, kInt2, kInt3, kInt4};
  constexpr std::array kUnsigned = {kUInt, kUInt2, kUInt3, kUInt4};
  const auto& formats = input.scalar == ScalarType::kF16   ? kHalves
                        : input.scalar == ScalarType::kF32 ? kFloats
                        : input.scalar == ScalarType::kI32 ? kSigned
                                                           : kUnsigned;
  return formats.at(input.lanes - 1);
}

bool CanWrite(mtl::Device* device, const TexelFormat& format) {
  if (PixelFormatOf(format) != kRGBA8UnormSrgb) return !format.is_depth();
  return Send(device, mtl::kSupportsFamily, mtl::GPUFamily::kApple7);
}

bool CanReadAndWrite(mtl::Device* device, const TexelFormat& format) {
  const Tier needed = Find(format).read_write;
  return needed != Tier::kNone && needed <= Send(device, mtl::kReadWriteTextureSupport);
}

}  // namespace refract::runtime::metal
