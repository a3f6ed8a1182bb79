#include "runtime/gl/formats.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/error.h"

namespace refract::runtime::gl {
namespace {

struct Row {
  std::string_view name;
  GLenum internal;
  // If these are 0, they follow from the TexelFormat.
  GLenum channels = 0;
  GLenum type = 0;
};

constexpr auto kRows = std::to_array<Row>({
    {"r8unorm", GL_R8},
    {"r8snorm", GL_R8_SNORM},
    {"r8uint", GL_R8UI},
    {"r8sint", GL_R8I},
    {"r16unorm", GL_R16},
    {"r16snorm", GL_R16_SNORM},
    {"r16uint", GL_R16UI},
    {"r16sint", GL_R16I},
    {"r16float", GL_R16F},
    {"r32uint", GL_R32UI},
    {"r32sint", GL_R32I},
    {"r32float", GL_R32F},
    {"rg8unorm", GL_RG8},
    {"rg8snorm", GL_RG8_SNORM},
    {"rg8uint", GL_RG8UI},
    {"rg8sint", GL_RG8I},
    {"rg16unorm", GL_RG16},
    {"rg16snorm", GL_RG16_SNORM},
    {"rg16uint", GL_RG16UI},
    {"rg16sint", GL_RG16I},
    {"rg16float", GL_RG16F},
    {"rg32uint", GL_RG32UI},
    {"rg32sint", GL_RG32I},
    {"rg32float", GL_RG32F},
    {"rgba8unorm", GL_RGBA8},
    {"rgba8snorm", GL_RGBA8_SNORM},
    {"rgba8uint", GL_RGBA8UI},
    {"rgba8sint", GL_RGBA8I},
    {"rgba16unorm", GL_RGBA16},
    {"rgba16snorm", GL_RGBA16_SNORM},
    {"rgba16uint", GL_RGBA16UI},
    {"rgba16sint", GL_RGBA16I},
    {"rgba16float", GL_RGBA16F},
    {"rgba32uint", GL_RGBA32UI},
    {"rgba32sint", GL_RGBA32I},
    {"rgba32float", GL_RGBA32F},
    {"rgba8unorm-srgb", GL_SRGB8_ALPHA8},
    {"bgra8unorm", GL_RGBA8, GL_BGRA},
    {"bgra8unorm-srgb", GL_SRGB8_ALPHA8, GL_BGRA},
    {"rgb10a2unorm", GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    {"rgb10a2uint", GL_RGB10_A2UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT_2_10_10_10_REV},
    {"rg11b10ufloat", GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV},
    {"rgb9e5ufloat", GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV},
    {"depth16unorm", GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT},
    {"depth24plus", GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT},
    {"depth32float", GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT},
    {"stencil8", GL_STENCIL_INDEX8, GL_STENCIL_INDEX},
    {"depth24plus-stencil8", GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL,
     GL_FLOAT_32_UNSIGNED_INT_24_8_REV},
    {"depth32float-stencil8", GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL,
     GL_FLOAT_32_UNSIGNED_INT_24_8_REV},
});

GLenum ChannelsOf(const TexelFormat& format) {
  const bool has_floats = format.component() == ScalarType::kF32;
  if (format.channels == 1) return has_floats ? GL_RED : GL_RED_INTEGER;
  if (format.channels == 2) return has_floats ? GL_RG : GL_RG_INTEGER;
  return has_floats ? GL_RGBA : GL_RGBA_INTEGER;
}

}  // namespace

std::optional<Format> FindFormat(const TexelFormat& format) {
  const auto row = std::ranges::find(kRows, format.name, &Row::name);
  if (row == kRows.end()) return std::nullopt;
  return Format{row->internal, row->channels != 0 ? row->channels : ChannelsOf(format),
                row->type != 0 ? row->type : TypeOf(format.stored)};
}

GLenum TypeOf(ScalarType scalar) {
  // In the order of ScalarType.
  constexpr auto kTypes =
      std::to_array<GLenum>({0, GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT, GL_INT,
                             GL_UNSIGNED_INT, 0, 0, GL_HALF_FLOAT, GL_FLOAT, 0});
  const GLenum type = kTypes.at(static_cast<size_t>(scalar));
  REFRACT_CHECK(type != 0);
  return type;
}

}  // namespace refract::runtime::gl
