#include "runtime/texture.h"

#include <CL/cl.h>

#include <algorithm>

namespace refract::runtime {
namespace {

using enum TexelFormat::Encoding;
using enum ScalarType;

constexpr auto kFormats = std::to_array<TexelFormat>({
    {"r8unorm", kUnorm, kU8, 1, 1},
    {"r8snorm", kSnorm, kI8, 1, 1},
    {"r8uint", kUint, kU8, 1, 1},
    {"r8sint", kSint, kI8, 1, 1},
    {"rg8unorm", kUnorm, kU8, 2, 2},
    {"rg8snorm", kSnorm, kI8, 2, 2},
    {"rg8uint", kUint, kU8, 2, 2},
    {"rg8sint", kSint, kI8, 2, 2},
    {"rgba8unorm", kUnorm, kU8, 4, 4},
    {"rgba8snorm", kSnorm, kI8, 4, 4},
    {"rgba8uint", kUint, kU8, 4, 4},
    {"rgba8sint", kSint, kI8, 4, 4},
    {"r16unorm", kUnorm, kU16, 1, 2},
    {"r16snorm", kSnorm, kI16, 1, 2},
    {"r16uint", kUint, kU16, 1, 2},
    {"r16sint", kSint, kI16, 1, 2},
    {"r16float", kFloat, kF16, 1, 2},
    {"rg16unorm", kUnorm, kU16, 2, 4},
    {"rg16snorm", kSnorm, kI16, 2, 4},
    {"rg16uint", kUint, kU16, 2, 4},
    {"rg16sint", kSint, kI16, 2, 4},
    {"rg16float", kFloat, kF16, 2, 4},
    {"rgba16unorm", kUnorm, kU16, 4, 8},
    {"rgba16snorm", kSnorm, kI16, 4, 8},
    {"rgba16uint", kUint, kU16, 4, 8},
    {"rgba16sint", kSint, kI16, 4, 8},
    {"rgba16float", kFloat, kF16, 4, 8},
    {"r32uint", kUint, kU32, 1, 4},
    {"r32sint", kSint, kI32, 1, 4},
    {"r32float", kFloat, kF32, 1, 4},
    {"rg32uint", kUint, kU32, 2, 8},
    {"rg32sint", kSint, kI32, 2, 8},
    {"rg32float", kFloat, kF32, 2, 8},
    {"rgba32uint", kUint, kU32, 4, 16},
    {"rgba32sint", kSint, kI32, 4, 16},
    {"rgba32float", kFloat, kF32, 4, 16},
    {"rgba8unorm-srgb", kUnorm, kU8, 4, 4},
    {"bgra8unorm", kUnorm, kU8, 4, 4},
    {"rgb10a2unorm", kUnorm, kU32, 1, 4},
    {"rgb10a2uint", kUint, kU32, 1, 4},
    {"rg11b10ufloat", kFloat, kU32, 1, 4},
    {"depth16unorm", kUnorm, kU16, 1, 2},
    {"depth32float", kFloat, kF32, 1, 4},
    {"bgra8unorm-srgb", kUnorm, kU8, 4, 4},
    {"rgb9e5ufloat", kFloat, kU32, 1, 4},
    {"stencil8", kUint, kU8, 1, 1},
    {"depth24plus", kFloat, kF32, 1, 4},
    {"depth24plus-stencil8", kFloat, kF32, 2, 8},
    {"depth32float-stencil8", kFloat, kF32, 2, 8},
});

cl_channel_type ChannelTypeOf(const TexelFormat& format) {
  const uint32_t bytes = format.size / format.channels;
  switch (format.encoding) {
    case kUnorm:
      return bytes == 1 ? CL_UNORM_INT8 : CL_UNORM_INT16;
    case kSnorm:
      return bytes == 1 ? CL_SNORM_INT8 : CL_SNORM_INT16;
    case kUint:
      return bytes == 1 ? CL_UNSIGNED_INT8 : bytes == 2 ? CL_UNSIGNED_INT16 : CL_UNSIGNED_INT32;
    case kSint:
      return bytes == 1 ? CL_SIGNED_INT8 : bytes == 2 ? CL_SIGNED_INT16 : CL_SIGNED_INT32;
    case kFloat:
      break;
  }
  return bytes == 2 ? CL_HALF_FLOAT : CL_FLOAT;
}

cl_channel_order OrderOf(const TexelFormat& format) {
  if (format.is_depth()) return CL_DEPTH;
  if (format.name.starts_with("bgra")) return format.name.ends_with("srgb") ? CL_sBGRA : CL_BGRA;
  if (format.name.ends_with("srgb")) return CL_sRGBA;
  return format.channels == 1 ? CL_R : format.channels == 2 ? CL_RG : CL_RGBA;
}

}  // namespace

std::optional<OpenClFormat> OpenClFormatOf(const TexelFormat& format) {
  const bool is_packed = format.channels == 1 && format.name.starts_with("rg");
  if (is_packed || format.has_stencil()) return std::nullopt;
  return OpenClFormat{OrderOf(format), ChannelTypeOf(format)};
}

std::span<const TexelFormat> TexelFormats() { return kFormats; }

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

std::optional<size_t> TextureDescription::LayerAxis() const {
  if (!arrayed && dimension != TextureShape::Dimension::kCube) return std::nullopt;
  return dimension == TextureShape::Dimension::k1D ? 1 : 2;
}

TextureBox TextureDescription::BoxOfLevel(uint32_t level) const {
  TextureBox box = {.size = SizeOfLevel(level), .level = level};
  if (const std::optional<size_t> axis = LayerAxis()) box.size[*axis] = layers;
  return box;
}

size_t TextureDescription::SizeInBytes(const TextureBox& box) const {
  return size_t{box.size[0]} * box.size[1] * box.size[2] * samples * format->size;
}

size_t TextureDescription::OffsetOfLevel(uint32_t level) const {
  size_t offset = 0;
  for (uint32_t earlier = 0; earlier < level; ++earlier) offset += SizeInBytes(BoxOfLevel(earlier));
  return offset;
}

void Texture::Write(std::span<const std::byte> texels) {
  for (uint32_t level = 0; level < description_.levels; ++level) {
    const TextureBox box = description_.BoxOfLevel(level);
    WriteBox(box, texels.subspan(description_.OffsetOfLevel(level), description_.SizeInBytes(box)));
  }
}

void Texture::Read(std::span<std::byte> texels) {
  for (uint32_t level = 0; level < description_.levels; ++level) {
    const TextureBox box = description_.BoxOfLevel(level);
    ReadBox(box, texels.subspan(description_.OffsetOfLevel(level), description_.SizeInBytes(box)));
  }
}

void Texture::CopyFromBuffer(const TextureBox& box, Buffer& buffer, size_t offset) {
  Bytes texels(description_.SizeInBytes(box));
  buffer.Read(offset, texels);
  WriteBox(box, texels);
}

void Texture::CopyToBuffer(const TextureBox& box, Buffer& buffer, size_t offset) {
  Bytes texels(description_.SizeInBytes(box));
  ReadBox(box, texels);
  buffer.Write(offset, texels);
}

}  // namespace refract::runtime
