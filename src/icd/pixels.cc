#include "icd/pixels.h"

#include <CL/cl.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "base/numbers.h"
#include "runtime/texel_codec.h"

namespace refract::icd {
namespace {

using Color = std::array<double, 4>;

constexpr std::string_view kRgba = "rgba";

// The data types that OpenCL allows with a channel order.
enum class Types : uint8_t { kAll, kBytes, kFractions };

struct Order {
  cl_channel_order name;
  std::string_view channels;
  Types types;
  cl_channel_order substitute = CL_RGBA;
};

constexpr Order kSubstitutedOrders[] = {
    {CL_A, "a", Types::kAll},
    {CL_RA, "ra", Types::kAll},
    {CL_LUMINANCE, "l", Types::kFractions},
    {CL_INTENSITY, "i", Types::kFractions},
    {CL_ARGB, "argb", Types::kBytes},
    {CL_ABGR, "abgr", Types::kBytes},
    {CL_BGRA, "bgra", Types::kBytes},
    {CL_sBGRA, "bgra", Types::kBytes, CL_sRGBA},
};

bool Allows(Types types, const runtime::TexelFormat& rgba) {
  if (types == Types::kBytes) return rgba.size == kRgba.size();
  return types == Types::kAll || rgba.component() == ScalarType::kF32;
}

std::vector<ImageFormat> ListFormats() {
  // Depth images are an optional feature of their own.
  constexpr auto kNativeOrders = std::to_array<uint32_t>({CL_R, CL_RG, CL_RGBA, CL_BGRA, CL_sRGBA});
  std::vector<ImageFormat> formats;
  for (const runtime::TexelFormat& texels : runtime::TexelFormats()) {
    const std::optional<runtime::OpenClFormat> name = runtime::OpenClFormatOf(texels);
    if (!name || std::ranges::count(kNativeOrders, name->order) == 0) continue;
    formats.push_back({*name, texels.size, &texels});
  }
  const std::vector<ImageFormat> natives = formats;
  for (const Order& order : kSubstitutedOrders) {
    for (const ImageFormat& rgba : natives) {
      const runtime::OpenClFormat name = {order.name, rgba.name.type};
      if (rgba.name.order != order.substitute || !Allows(order.types, *rgba.texels) ||
          std::ranges::count(natives, name, &ImageFormat::name) != 0) {
        continue;
      }
      const size_t size = rgba.pixel_size / kRgba.size() * order.channels.size();
      formats.push_back({name, size, rgba.texels, order.channels});
    }
  }
  const runtime::TexelFormat* floats = runtime::FindTexelFormat("rgba32float");
  formats.push_back({{CL_RGB, CL_UNORM_SHORT_565}, 2, floats, {}, {5, 6, 5}});
  formats.push_back({{CL_RGB, CL_UNORM_SHORT_555}, 2, floats, {}, {5, 5, 5}});
  formats.push_back({{CL_RGB, CL_UNORM_INT_101010}, 4, floats, {}, {10, 10, 10}});
  formats.push_back({{CL_RGBA, CL_UNORM_INT_101010_2}, 4, floats, {}, {10, 10, 10, 2}});
  return formats;
}

// The channels of a texel, from `first` up to `end`, that one letter stands for.
struct Channels {
  size_t first, end;
};

Channels ChannelsOf(char letter) {
  if (letter == 'l') return {0, 3};
  if (letter == 'i') return {0, 4};
  return {kRgba.find(letter), kRgba.find(letter) + 1};
}

// The channels that the pixel lacks are left as they are.
void ToTexel(const ImageFormat& format, const std::byte* pixel, std::byte* texel) {
  if (format.channels.empty()) {
    uint32_t bits = 0;
    std::memcpy(&bits, pixel, format.pixel_size);
    Color color = {0, 0, 0, 1};
    for (size_t channel = color.size(); channel-- > 0;) {
      const uint32_t width = format.packed_widths[channel];
      if (width == 0) continue;
      const auto largest = static_cast<uint32_t>(LowBits(width));
      color[channel] = static_cast<double>(bits & largest) / largest;
      bits >>= width;
    }
    return runtime::EncodeTexel(*format.texels, color, texel);
  }
  const size_t size = format.pixel_size / format.channels.size();
  for (const char letter : format.channels) {
    for (auto [channel, end] = ChannelsOf(letter); channel < end; ++channel) {
      std::memcpy(texel + channel * size, pixel, size);
    }
    pixel += size;
  }
}

void ToPixel(const ImageFormat& format, const std::byte* texel, std::byte* pixel) {
  if (format.channels.empty()) {
    const Color color = runtime::DecodeTexel(*format.texels, texel);
    uint32_t bits = 0;
    for (size_t channel = 0; channel < color.size(); ++channel) {
      const uint32_t width = format.packed_widths[channel];
      const double fraction = color[channel] > 0 ? std::min(color[channel], 1.0) : 0;
      const auto largest = static_cast<uint32_t>(LowBits(width));
      bits = bits << width | static_cast<uint32_t>(std::lrint(fraction * largest));
    }
    std::memcpy(pixel, &bits, format.pixel_size);
    return;
  }
  const size_t size = format.pixel_size / format.channels.size();
  for (const char letter : format.channels) {
    std::memcpy(pixel, texel + ChannelsOf(letter).first * size, size);
    pixel += size;
  }
}

}  // namespace

std::span<const ImageFormat> ImageFormats() {
  // Images point into the list, and may be released after static objects are destroyed.
  static const auto* const formats = new std::vector(ListFormats());
  return *formats;
}

runtime::Bytes ToTexels(const ImageFormat& format, std::span<const std::byte> pixels) {
  runtime::Bytes texel(format.texels->size);
  runtime::EncodeTexel(*format.texels, Color{0, 0, 0, 1}, texel.data());
  runtime::Bytes texels;
  texels.reserve(pixels.size() / format.pixel_size * texel.size());
  for (size_t at = 0; at < pixels.size(); at += format.pixel_size) {
    ToTexel(format, &pixels[at], texel.data());
    texels.insert(texels.end(), texel.begin(), texel.end());
  }
  return texels;
}

runtime::Bytes ToPixels(const ImageFormat& format, std::span<const std::byte> texels) {
  const size_t count = texels.size() / format.texels->size;
  runtime::Bytes pixels(count * format.pixel_size);
  for (size_t index = 0; index < count; ++index) {
    ToPixel(format, &texels[index * format.texels->size], &pixels[index * format.pixel_size]);
  }
  return pixels;
}

}  // namespace refract::icd
