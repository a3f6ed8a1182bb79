// The pixel formats, from Apple's feature set tables.

#include <algorithm>
#include <string_view>
#include <utility>

#include "metal_mock/library/device.h"
#include "metal_mock/library/resources.h"

namespace metal_mock {
namespace {

using enum mtl::PixelFormat;

constexpr std::pair<mtl::PixelFormat, std::string_view> kNames[] = {
    {kR8Unorm, "r8unorm"},
    {kR8Snorm, "r8snorm"},
    {kR8Uint, "r8uint"},
    {kR8Sint, "r8sint"},
    {kR16Unorm, "r16unorm"},
    {kR16Snorm, "r16snorm"},
    {kR16Uint, "r16uint"},
    {kR16Sint, "r16sint"},
    {kR16Float, "r16float"},
    {kRG8Unorm, "rg8unorm"},
    {kRG8Snorm, "rg8snorm"},
    {kRG8Uint, "rg8uint"},
    {kRG8Sint, "rg8sint"},
    {kR32Uint, "r32uint"},
    {kR32Sint, "r32sint"},
    {kR32Float, "r32float"},
    {kRG16Unorm, "rg16unorm"},
    {kRG16Snorm, "rg16snorm"},
    {kRG16Uint, "rg16uint"},
    {kRG16Sint, "rg16sint"},
    {kRG16Float, "rg16float"},
    {kRGBA8Unorm, "rgba8unorm"},
    {kRGBA8UnormSrgb, "rgba8unorm-srgb"},
    {kRGBA8Snorm, "rgba8snorm"},
    {kRGBA8Uint, "rgba8uint"},
    {kRGBA8Sint, "rgba8sint"},
    {kBGRA8Unorm, "bgra8unorm"},
    {kRGB10A2Unorm, "rgb10a2unorm"},
    {kRGB10A2Uint, "rgb10a2uint"},
    {kRG11B10Float, "rg11b10ufloat"},
    {kRG32Uint, "rg32uint"},
    {kRG32Sint, "rg32sint"},
    {kRG32Float, "rg32float"},
    {kRGBA16Unorm, "rgba16unorm"},
    {kRGBA16Snorm, "rgba16snorm"},
    {kRGBA16Uint, "rgba16uint"},
    {kRGBA16Sint, "rgba16sint"},
    {kRGBA16Float, "rgba16float"},
    {kRGBA32Uint, "rgba32uint"},
    {kRGBA32Sint, "rgba32sint"},
    {kRGBA32Float, "rgba32float"},
    {kDepth16Unorm, "depth16unorm"},
    {kDepth32Float, "depth32float"},
    {kBGRA8UnormSrgb, "bgra8unorm-srgb"},
    {kRGB9E5Float, "rgb9e5ufloat"},
    {kStencil8, "stencil8"},
    {kDepth32FloatStencil8, "depth32float-stencil8"}};

constexpr mtl::PixelFormat kFirstTier[] = {kR32Float, kR32Uint, kR32Sint};
constexpr mtl::PixelFormat kSecondTier[] = {kRGBA32Float, kRGBA32Uint, kRGBA32Sint, kRGBA16Float,
                                            kRGBA16Uint,  kRGBA16Sint, kRGBA8Unorm, kRGBA8Uint,
                                            kRGBA8Sint,   kR16Float,   kR16Uint,    kR16Sint,
                                            kR8Unorm,     kR8Uint,     kR8Sint};

}  // namespace

const runtime::TexelFormat& TexelFormatOf(mtl::PixelFormat format) {
  for (const auto& [known, name] : kNames) {
    if (known == format) return *runtime::FindTexelFormat(name);
  }
  Abort(Concat(static_cast<UInteger>(format), " is not a pixel format"));
}

bool IsReadWriteFormat(mtl::PixelFormat format) {
  return std::ranges::count(kFirstTier, format) != 0 ||
         (ReadWriteTier() == mtl::ReadWriteTextureTier::k2 &&
          std::ranges::count(kSecondTier, format) != 0);
}

}  // namespace metal_mock
