#include "runtime/vulkan/formats.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace refract::runtime::vulkan {
namespace {

struct NamedFormat {
  std::string_view name;
  VkFormat format;
};

constexpr auto kFormats = std::to_array<NamedFormat>({
    {"r8unorm", VK_FORMAT_R8_UNORM},
    {"r8snorm", VK_FORMAT_R8_SNORM},
    {"r8uint", VK_FORMAT_R8_UINT},
    {"r8sint", VK_FORMAT_R8_SINT},
    {"rg8unorm", VK_FORMAT_R8G8_UNORM},
    {"rg8snorm", VK_FORMAT_R8G8_SNORM},
    {"rg8uint", VK_FORMAT_R8G8_UINT},
    {"rg8sint", VK_FORMAT_R8G8_SINT},
    {"rgba8unorm", VK_FORMAT_R8G8B8A8_UNORM},
    {"rgba8snorm", VK_FORMAT_R8G8B8A8_SNORM},
    {"rgba8uint", VK_FORMAT_R8G8B8A8_UINT},
    {"rgba8sint", VK_FORMAT_R8G8B8A8_SINT},
    {"r16unorm", VK_FORMAT_R16_UNORM},
    {"r16snorm", VK_FORMAT_R16_SNORM},
    {"r16uint", VK_FORMAT_R16_UINT},
    {"r16sint", VK_FORMAT_R16_SINT},
    {"r16float", VK_FORMAT_R16_SFLOAT},
    {"rg16unorm", VK_FORMAT_R16G16_UNORM},
    {"rg16snorm", VK_FORMAT_R16G16_SNORM},
    {"rg16uint", VK_FORMAT_R16G16_UINT},
    {"rg16sint", VK_FORMAT_R16G16_SINT},
    {"rg16float", VK_FORMAT_R16G16_SFLOAT},
    {"rgba16unorm", VK_FORMAT_R16G16B16A16_UNORM},
    {"rgba16snorm", VK_FORMAT_R16G16B16A16_SNORM},
    {"rgba16uint", VK_FORMAT_R16G16B16A16_UINT},
    {"rgba16sint", VK_FORMAT_R16G16B16A16_SINT},
    {"rgba16float", VK_FORMAT_R16G16B16A16_SFLOAT},
    {"r32uint", VK_FORMAT_R32_UINT},
    {"r32sint", VK_FORMAT_R32_SINT},
    {"r32float", VK_FORMAT_R32_SFLOAT},
    {"rg32uint", VK_FORMAT_R32G32_UINT},
    {"rg32sint", VK_FORMAT_R32G32_SINT},
    {"rg32float", VK_FORMAT_R32G32_SFLOAT},
    {"rgba32uint", VK_FORMAT_R32G32B32A32_UINT},
    {"rgba32sint", VK_FORMAT_R32G32B32A32_SINT},
    {"rgba32float", VK_FORMAT_R32G32B32A32_SFLOAT},
    {"rgba8unorm-srgb", VK_FORMAT_R8G8B8A8_SRGB},
    {"bgra8unorm", VK_FORMAT_B8G8R8A8_UNORM},
    {"rgb10a2unorm", VK_FORMAT_A2B10G10R10_UNORM_PACK32},
    {"rgb10a2uint", VK_FORMAT_A2B10G10R10_UINT_PACK32},
    {"rg11b10ufloat", VK_FORMAT_B10G11R11_UFLOAT_PACK32},
    {"depth16unorm", VK_FORMAT_D16_UNORM},
    {"depth32float", VK_FORMAT_D32_SFLOAT},
    {"bgra8unorm-srgb", VK_FORMAT_B8G8R8A8_SRGB},
    {"rgb9e5ufloat", VK_FORMAT_E5B9G9R9_UFLOAT_PACK32},
    {"stencil8", VK_FORMAT_S8_UINT},
    {"depth24plus", VK_FORMAT_D32_SFLOAT},
    {"depth24plus-stencil8", VK_FORMAT_D32_SFLOAT_S8_UINT},
    {"depth32float-stencil8", VK_FORMAT_D32_SFLOAT_S8_UINT},
});

struct VertexFormats {
  ScalarType scalar;
  bool normalized;
  std::array<VkFormat, 4> by_lanes;
};

constexpr auto kVertexFormats = std::to_array<VertexFormats>({
    {ScalarType::kU8,
     false,
     {VK_FORMAT_R8_UINT, VK_FORMAT_R8G8_UINT, VK_FORMAT_R8G8B8_UINT, VK_FORMAT_R8G8B8A8_UINT}},
    {ScalarType::kI8,
     false,
     {VK_FORMAT_R8_SINT, VK_FORMAT_R8G8_SINT, VK_FORMAT_R8G8B8_SINT, VK_FORMAT_R8G8B8A8_SINT}},
    {ScalarType::kU8,
     true,
     {VK_FORMAT_R8_UNORM, VK_FORMAT_R8G8_UNORM, VK_FORMAT_R8G8B8_UNORM, VK_FORMAT_R8G8B8A8_UNORM}},
    {ScalarType::kI8,
     true,
     {VK_FORMAT_R8_SNORM, VK_FORMAT_R8G8_SNORM, VK_FORMAT_R8G8B8_SNORM, VK_FORMAT_R8G8B8A8_SNORM}},
    {ScalarType::kU16,
     false,
     {VK_FORMAT_R16_UINT, VK_FORMAT_R16G16_UINT, VK_FORMAT_R16G16B16_UINT,
      VK_FORMAT_R16G16B16A16_UINT}},
    {ScalarType::kI16,
     false,
     {VK_FORMAT_R16_SINT, VK_FORMAT_R16G16_SINT, VK_FORMAT_R16G16B16_SINT,
      VK_FORMAT_R16G16B16A16_SINT}},
    {ScalarType::kU16,
     true,
     {VK_FORMAT_R16_UNORM, VK_FORMAT_R16G16_UNORM, VK_FORMAT_R16G16B16_UNORM,
      VK_FORMAT_R16G16B16A16_UNORM}},
    {ScalarType::kI16,
     true,
     {VK_FORMAT_R16_SNORM, VK_FORMAT_R16G16_SNORM, VK_FORMAT_R16G16B16_SNORM,
      VK_FORMAT_R16G16B16A16_SNORM}},
    {ScalarType::kF16,
     false,
     {VK_FORMAT_R16_SFLOAT, VK_FORMAT_R16G16_SFLOAT, VK_FORMAT_R16G16B16_SFLOAT,
      VK_FORMAT_R16G16B16A16_SFLOAT}},
    {ScalarType::kU32,
     false,
     {VK_FORMAT_R32_UINT, VK_FORMAT_R32G32_UINT, VK_FORMAT_R32G32B32_UINT,
      VK_FORMAT_R32G32B32A32_UINT}},
    {ScalarType::kI32,
     false,
     {VK_FORMAT_R32_SINT, VK_FORMAT_R32G32_SINT, VK_FORMAT_R32G32B32_SINT,
      VK_FORMAT_R32G32B32A32_SINT}},
    {ScalarType::kF32,
     false,
     {VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32_SFLOAT,
      VK_FORMAT_R32G32B32A32_SFLOAT}},
});

}  // namespace

VkFormat FormatOf(const VertexInput& input) {
  if (input.packing == VertexInput::Packing::kBgra) return VK_FORMAT_B8G8R8A8_UNORM;
  if (input.packing == VertexInput::Packing::k1010102) {
    return input.scalar == ScalarType::kI32 ? VK_FORMAT_A2B10G10R10_SNORM_PACK32
                                            : VK_FORMAT_A2B10G10R10_UNORM_PACK32;
  }
  for (const auto& [scalar, normalized, by_lanes] : kVertexFormats) {
    if (scalar == input.scalar && normalized == input.normalized)
      return by_lanes.at(input.lanes - 1);
  }
  return VK_FORMAT_UNDEFINED;
}

VkFormat FormatOf(const TextureDescription& texture) {
  const VkFormat format =
      std::ranges::find(kFormats, texture.format->name, &NamedFormat::name)->format;
  // SPIR-V has no such storage format, so compiled code swaps red and blue itself.
  const bool swapped_by_code =
      format == VK_FORMAT_B8G8R8A8_UNORM && texture.usage == TextureDescription::Usage::kStorage;
  return swapped_by_code ? VK_FORMAT_R8G8B8A8_UNORM : format;
}

}  // namespace refract::runtime::vulkan
