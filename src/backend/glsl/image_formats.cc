#include "backend/glsl/image_formats.h"

#include <algorithm>
#include <array>

#include "base/error.h"

namespace refract::glsl {
namespace {

// OpenGL keeps a BGRA texture as RGBA, and reorders the channels only when the host copies texels.
constexpr auto kImageFormats = std::to_array<ImageFormat>({
    {"rgba8unorm", "rgba8", true},
    {"bgra8unorm", "rgba8", true},
    {"rgba8snorm", "rgba8_snorm", true},
    {"rgba8uint", "rgba8ui", true},
    {"rgba8sint", "rgba8i", true},
    {"rgba16uint", "rgba16ui", true},
    {"rgba16sint", "rgba16i", true},
    {"rgba16float", "rgba16f", true},
    {"r32uint", "r32ui", true},
    {"r32sint", "r32i", true},
    {"r32float", "r32f", true},
    {"rgba32uint", "rgba32ui", true},
    {"rgba32sint", "rgba32i", true},
    {"rgba32float", "rgba32f", true},
    {"r8unorm", "r8"},
    {"r8snorm", "r8_snorm"},
    {"r8uint", "r8ui"},
    {"r8sint", "r8i"},
    {"rg8unorm", "rg8"},
    {"rg8snorm", "rg8_snorm"},
    {"rg8uint", "rg8ui"},
    {"rg8sint", "rg8i"},
    {"r16unorm", "r16"},
    {"r16snorm", "r16_snorm"},
    {"r16uint", "r16ui"},
    {"r16sint", "r16i"},
    {"r16float", "r16f"},
    {"rg16unorm", "rg16"},
    {"rg16snorm", "rg16_snorm"},
    {"rg16uint", "rg16ui"},
    {"rg16sint", "rg16i"},
    {"rg16float", "rg16f"},
    {"rgba16unorm", "rgba16"},
    {"rgba16snorm", "rgba16_snorm"},
    {"rg32uint", "rg32ui"},
    {"rg32sint", "rg32i"},
    {"rg32float", "rg32f"},
    {"rgb10a2unorm", "rgb10_a2"},
    {"rgb10a2uint", "rgb10_a2ui"},
    {"rg11b10ufloat", "r11f_g11f_b10f"},
    {"unknown", ""},
});

}  // namespace

const ImageFormat& ImageFormatOf(ir::TexelFormatId format) {
  const auto row =
      std::ranges::find(kImageFormats, ir::TexelFormats()[format].name, &ImageFormat::wgsl);
  REFRACT_CHECK(row != kImageFormats.end());
  return *row;
}

}  // namespace refract::glsl
