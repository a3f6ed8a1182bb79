#include "runtime/webgpu/enums.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace refract::runtime::webgpu {
namespace {

// Each list is in the order of its numbers.
constexpr auto kFormats = std::to_array<std::string_view>({"r8unorm",
                                                           "r8snorm",
                                                           "r8uint",
                                                           "r8sint",
                                                           "r16uint",
                                                           "r16sint",
                                                           "r16float",
                                                           "rg8unorm",
                                                           "rg8snorm",
                                                           "rg8uint",
                                                           "rg8sint",
                                                           "r32float",
                                                           "r32uint",
                                                           "r32sint",
                                                           "rg16uint",
                                                           "rg16sint",
                                                           "rg16float",
                                                           "rgba8unorm",
                                                           "rgba8unorm-srgb",
                                                           "rgba8snorm",
                                                           "rgba8uint",
                                                           "rgba8sint",
                                                           "bgra8unorm",
                                                           "bgra8unorm-srgb",
                                                           "rgb10a2uint",
                                                           "rgb10a2unorm",
                                                           "rg11b10ufloat",
                                                           "rgb9e5ufloat",
                                                           "rg32float",
                                                           "rg32uint",
                                                           "rg32sint",
                                                           "rgba16uint",
                                                           "rgba16sint",
                                                           "rgba16float",
                                                           "rgba32float",
                                                           "rgba32uint",
                                                           "rgba32sint",
                                                           "stencil8",
                                                           "depth16unorm",
                                                           "depth24plus",
                                                           "depth24plus-stencil8",
                                                           "depth32float",
                                                           "depth32float-stencil8"});
constexpr auto kNativeFormats = std::to_array<std::string_view>(
    {"r16unorm", "r16snorm", "rg16unorm", "rg16snorm", "rgba16unorm", "rgba16snorm"});
constexpr Enum kFirstNativeFormat = 0x30001;

// The number of a vertex format of one lane. Those of more lanes follow it.
struct VertexFormats {
  ScalarType scalar;
  bool normalized;
  Enum first;
  bool has_three_lanes = false;
};
constexpr VertexFormats kVertexFormats[] = {
    {ScalarType::kU8, false, 1},         {ScalarType::kI8, false, 4},
    {ScalarType::kU8, true, 7},          {ScalarType::kI8, true, 10},
    {ScalarType::kU16, false, 13},       {ScalarType::kI16, false, 16},
    {ScalarType::kU16, true, 19},        {ScalarType::kI16, true, 22},
    {ScalarType::kF16, false, 25},       {ScalarType::kF32, false, 28, true},
    {ScalarType::kU32, false, 32, true}, {ScalarType::kI32, false, 36, true}};
constexpr Enum kUnorm1010102 = 40;

}  // namespace

Enum FormatOf(const TexelFormat& format) {
  // WebGPU lets depth24plus be either floats or integers. The other drivers keep floats too.
  std::string_view name = format.name;
  if (name.starts_with("depth24plus"))
    name = format.has_stencil() ? "depth32float-stencil8" : "depth32float";
  if (const auto found = std::ranges::find(kFormats, name); found != kFormats.end()) {
    return static_cast<Enum>(found - kFormats.begin()) + 1;
  }
  const auto native = std::ranges::find(kNativeFormats, format.name);
  if (native == kNativeFormats.end()) return 0;
  return kFirstNativeFormat + static_cast<Enum>(native - kNativeFormats.begin());
}

Enum FormatOf(const VertexInput& input) {
  if (input.packing == VertexInput::Packing::kBgra) {
    throw Unsupported("wgpu-native lacks the vertex format unorm8x4-bgra");
  }
  if (input.packing == VertexInput::Packing::k1010102) {
    if (input.scalar != ScalarType::kI32) return kUnorm1010102;
    throw Unsupported("wgpu-native lacks the vertex format snorm10-10-10-2");
  }
  for (const auto [scalar, normalized, first, has_three_lanes] : kVertexFormats) {
    if (scalar != input.scalar || normalized != input.normalized) continue;
    if (has_three_lanes) return first + input.lanes - 1;
    if (input.lanes != 3) return first + (input.lanes / 2);
  }
  throw Unsupported("WebGPU has no vertex format of three lanes that are narrower than 32 bits");
}

Enum Convert(Topology topology) {
  constexpr std::array<Enum, 5> kNumbers = {4, 1, 2, 3, 5};
  return kNumbers[static_cast<size_t>(topology)];
}

Enum Convert(StencilOperation operation) {
  constexpr std::array<Enum, 8> kNumbers = {1, 2, 3, 5, 6, 4, 7, 8};
  return kNumbers[static_cast<size_t>(operation)];
}

}  // namespace refract::runtime::webgpu
