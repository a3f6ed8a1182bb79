#include "runtime/texture.h"

#include <algorithm>

namespace refract::runtime {
namespace {

using enum TexelFormat::Encoding;
using enum ScalarType;

constexpr auto kFormats = std::to_array<TexelFormat>({
    {"r8unorm", kUnorm, kU8, 1, 1},         {"r8snorm", kSnorm, kI8, 1, 1},
    {"r8uint", kUint, kU8, 1, 1},           {"r8sint", kSint, kI8, 1, 1},
    {"rg8unorm", kUnorm, kU8, 2, 2},        {"rg8snorm", kSnorm, kI8, 2, 2},
    {"rg8uint", kUint, kU8, 2, 2},          {"rg8sint", kSint, kI8, 2, 2},
    {"rgba8unorm", kUnorm, kU8, 4, 4},      {"rgba8snorm", kSnorm, kI8, 4, 4},
    {"rgba8uint", kUint, kU8, 4, 4},        {"rgba8sint", kSint, kI8, 4, 4},
    {"r16unorm", kUnorm, kU16, 1, 2},       {"r16snorm", kSnorm, kI16, 1, 2},
    {"r16uint", kUint, kU16, 1, 2},         {"r16sint", kSint, kI16, 1, 2},
    {"r16float", kFloat, kF16, 1, 2},       {"rg16unorm", kUnorm, kU16, 2, 4},
    {"rg16snorm", kSnorm, kI16, 2, 4},      {"rg16uint", kUint, kU16, 2, 4},
    {"rg16sint", kSint, kI16, 2, 4},        {"rg16float", kFloat, kF16, 2, 4},
    {"rgba16unorm", kUnorm, kU16, 4, 8},    {"rgba16snorm", kSnorm, kI16, 4, 8},
    {"rgba16uint", kUint, kU16, 4, 8},      {"rgba16sint", kSint, kI16, 4, 8},
    {"rgba16float", kFloat, kF16, 4, 8},    {"r32uint", kUint, kU32, 1, 4},
    {"r32sint", kSint, kI32, 1, 4},         {"r32float", kFloat, kF32, 1, 4},
    {"rg32uint", kUint, kU32, 2, 8},        {"rg32sint", kSint, kI32, 2, 8},
    {"rg32float", kFloat, kF32, 2, 8},      {"rgba32uint", kUint, kU32, 4, 16},
    {"rgba32sint", kSint, kI32, 4, 16},     {"rgba32float", kFloat, kF32, 4, 16},
    {"rgba8unorm-srgb", kUnorm, kU8, 4, 4}, {"bgra8unorm", kUnorm, kU8, 4, 4},
    {"rgb10a2unorm", kUnorm, kU32, 1, 4},   {"rgb10a2uint", kUint, kU32, 1, 4},
    {"rg11b10ufloat", kFloat, kU32, 1, 4},  {"depth16unorm", kUnorm, kU16, 1, 2},
    {"depth32float", kFloat, kF32, 1, 4},
});

}  // namespace

ScalarType TexelFormat::component() const {
  return encoding == kUint ? kU32 : encoding == kSint ? kI32 : kF32;
}

const TexelFormat* FindTexelFormat(std::string_view name) {
  const auto found = std::ranges::find(kFormats, name, &TexelFormat::name);
  return found == kFormats.end() ? nullptr : &*found;
}

Extent TextureDescription::SizeOfLevel(uint32_t level) const {
  Extent reduced = size;
  for (uint32_t& length : reduced) length = std::max(length >> level, 1U);
  return reduced;
}

size_t TextureDescription::OffsetOfLevel(uint32_t level) const {
  size_t texels = 0;
  for (uint32_t earlier = 0; earlier < level; ++earlier) {
    const auto [width, height, depth] = SizeOfLevel(earlier);
    texels += size_t{width} * height * depth * layers;
  }
  return texels * samples * format->size;
}

}  // namespace refract::runtime
