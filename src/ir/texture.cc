#include "ir/texture.h"

#include <array>
#include <spirv/unified1/spirv.hpp>
#include "ir/type.h"

namespace refract::ir {

std::span<const TexelFormat> TexelFormats() {
  static constexpr auto kFormats = std::to_array<TexelFormat>({
      {"unknown", kF32, spv::ImageFormatUnknown},
      {"rgba8unorm", kF32, spv::ImageFormatRgba8},
      {"rgba8snorm", kF32, spv::ImageFormatRgba8Snorm},
      {"rgba8uint", kU32, spv::ImageFormatRgba8ui},
      {"rgba8sint", kI32, spv::ImageFormatRgba8i},
      {"rgba16unorm", kF32, spv::ImageFormatRgba16},
      {"rgba16snorm", kF32, spv::ImageFormatRgba16Snorm},
      {"rgba16uint", kU32, spv::ImageFormatRgba16ui},
      {"rgba16sint", kI32, spv::ImageFormatRgba16i},
      {"rgba16float", kF32, spv::ImageFormatRgba16f},
      {"rg8unorm", kF32, spv::ImageFormatRg8},
      {"rg8snorm", kF32, spv::ImageFormatRg8Snorm},
      {"rg8uint", kU32, spv::ImageFormatRg8ui},
      {"rg8sint", kI32, spv::ImageFormatRg8i},
      {"rg16unorm", kF32, spv::ImageFormatRg16},
      {"rg16snorm", kF32, spv::ImageFormatRg16Snorm},
      {"rg16uint", kU32, spv::ImageFormatRg16ui},
      {"rg16sint", kI32, spv::ImageFormatRg16i},
      {"rg16float", kF32, spv::ImageFormatRg16f},
      {"r32uint", kU32, spv::ImageFormatR32ui},
      {"r32sint", kI32, spv::ImageFormatR32i},
      {"r32float", kF32, spv::ImageFormatR32f},
      {"rg32uint", kU32, spv::ImageFormatRg32ui},
      {"rg32sint", kI32, spv::ImageFormatRg32i},
      {"rg32float", kF32, spv::ImageFormatRg32f},
      {"rgba32uint", kU32, spv::ImageFormatRgba32ui},
      {"rgba32sint", kI32, spv::ImageFormatRgba32i},
      {"rgba32float", kF32, spv::ImageFormatRgba32f},
      {"bgra8unorm", kF32, spv::ImageFormatRgba8},  // A pass swaps red and blue.
      {"r8unorm", kF32, spv::ImageFormatR8},
      {"r8snorm", kF32, spv::ImageFormatR8Snorm},
      {"r8uint", kU32, spv::ImageFormatR8ui},
      {"r8sint", kI32, spv::ImageFormatR8i},
      {"r16unorm", kF32, spv::ImageFormatR16},
      {"r16snorm", kF32, spv::ImageFormatR16Snorm},
      {"r16uint", kU32, spv::ImageFormatR16ui},
      {"r16sint", kI32, spv::ImageFormatR16i},
      {"r16float", kF32, spv::ImageFormatR16f},
      {"rgb10a2unorm", kF32, spv::ImageFormatRgb10A2},
      {"rgb10a2uint", kU32, spv::ImageFormatRgb10a2ui},
      {"rg11b10ufloat", kF32, spv::ImageFormatR11fG11fB10f},
  });
  return kFormats;
}

}  // namespace refract::ir
