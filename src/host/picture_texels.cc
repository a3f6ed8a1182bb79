#include "host/picture_texels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "base/concat.h"
#include "host/errors.h"
#include "runtime/texel_codec.h"

namespace refract::host {
namespace {

using runtime::TexelFormat;
using Encoding = TexelFormat::Encoding;

constexpr uint32_t kFrom8To16Bits = UINT16_MAX / UINT8_MAX;

bool IsInteger(const TexelFormat& format) { return format.component() != ScalarType::kF32; }

// TexelFormat counts a packed texel as one channel.
uint32_t ChannelsOf(const TexelFormat& format) {
  if (format.name.starts_with("rgb10a2")) return 4;
  return format.name.ends_with("ufloat") ? 3 : format.channels;
}

// A picture holds the stored values of an sRGB format, and not the linear ones.
const TexelFormat& WithoutSrgb(const TexelFormat& format) {
  return *runtime::FindTexelFormat(format.name.substr(0, format.name.find("-srgb")));
}

// The values of a channel that a picture's least and greatest samples stand for.
struct Range {
  double low;
  double high;
};

std::array<Range, Picture::kChannels> RangesOf(const TexelFormat& format, const Picture& picture) {
  const double largest = picture.largest();
  Range range = {0, 1};
  if (format.encoding == Encoding::kSnorm) range = {-1, 1};
  if (format.encoding == Encoding::kUint) range = {0, largest};
  if (format.encoding == Encoding::kSint) range = {-(largest + 1) / 2, (largest - 1) / 2};
  return {range, format.has_depth_and_stencil() ? Range{0, UINT8_MAX} : range, range, range};
}

const runtime::TextureDescription& DescriptionOf(const Contents& texture) {
  if (!texture.texture) throw UsageError("only a texture can be a PNG");
  return *texture.texture;
}

}  // namespace

const TexelFormat& FormatFor(const Picture& picture, bool as_integers) {
  if (as_integers) return *runtime::FindTexelFormat(picture.bits == 8 ? "rgba8uint" : "rgba16uint");
  // Every device supports rgba8unorm, so use it whenever the shader would see the same values.
  const bool fits = picture.bits == 8 || std::ranges::all_of(picture.samples, [](uint16_t sample) {
                      return sample % kFrom8To16Bits == 0;
                    });
  return *runtime::FindTexelFormat(fits ? "rgba8unorm" : "rgba16unorm");
}

const TexelFormat& PictureFormatOf(const TexelFormat& format) {
  const uint32_t channels = ChannelsOf(format);
  return *runtime::FindTexelFormat(Concat(channels == 1   ? "r"
                                          : channels == 2 ? "rg"
                                                          : "rgba",
                                          InfoOf(format.stored).bits == 8 ? 8 : 16,
                                          IsInteger(format) ? "uint" : "unorm"));
}

runtime::Bytes ToTexels(const Picture& picture, const TexelFormat& format) {
  const TexelFormat& stored = WithoutSrgb(format);
  const std::array ranges = RangesOf(format, picture);
  const uint32_t channels = ChannelsOf(format);
  const bool is_integer = IsInteger(format);
  const bool has_stencil = format.has_stencil();
  runtime::Bytes texels(size_t{picture.width} * picture.height * format.size);
  for (size_t pixel = 0; pixel < texels.size() / format.size; ++pixel) {
    std::array<double, Picture::kChannels> color = {0, 0, 0, 1};
    for (uint32_t channel = 0; channel < channels; ++channel) {
      const auto [low, high] = ranges[channel];
      const uint16_t sample = picture.samples[pixel * Picture::kChannels + channel];
      color[channel] = low + (high - low) * sample / picture.largest();
    }
    if (has_stencil) color[1] = std::round(color[1]);
    std::byte* texel = &texels[pixel * format.size];
    runtime::EncodeTexel(stored, color, texel);
    if (!is_integer) continue;
    const std::array kept = runtime::DecodeTexel(stored, texel);
    if (const auto lost = std::ranges::mismatch(color, kept).in1; lost != color.end()) {
      throw UsageError(Concat("the PNG holds ", static_cast<int64_t>(*lost),
                              ", which does not fit ", format.name));
    }
  }
  return texels;
}

Picture ToPicture(const Contents& texture) {
  const runtime::TextureDescription& description = DescriptionOf(texture);
  const TexelFormat& format = WithoutSrgb(*description.format);
  const auto [width, height, depth] = description.size;
  Picture picture = {.width = width * description.samples,
                     .height = height * depth * description.layers,
                     .bits = InfoOf(PictureFormatOf(format).stored).bits};
  const std::array ranges = RangesOf(format, picture);
  const uint32_t channels = ChannelsOf(format);
  const bool is_integer = IsInteger(format);
  const size_t end = description.OffsetOfLevel(1);
  for (size_t texel = 0; texel < end; texel += format.size) {
    const std::array color = runtime::DecodeTexel(format, &texture.bytes[texel]);
    std::array<uint16_t, Picture::kChannels> pixel = {0, 0, 0, picture.largest()};
    for (uint32_t channel = 0; channel < channels; ++channel) {
      const auto [low, high] = ranges[channel];
      const double value = std::fmin(std::fmax(color[channel], low), high);
      if (is_integer && value != color[channel]) {
        throw UsageError(Concat("the texture holds ", static_cast<int64_t>(color[channel]),
                                ", which does not fit a PNG's 16 bits; use .npy"));
      }
      pixel[channel] =
          static_cast<uint16_t>(std::lround((value - low) * picture.largest() / (high - low)));
    }
    if (channels == 1) pixel[2] = pixel[1] = pixel[0];
    picture.samples.insert(picture.samples.end(), pixel.begin(), pixel.end());
  }
  return picture;
}

size_t CountNanPixels(const Contents& texture) {
  const runtime::TextureDescription& description = DescriptionOf(texture);
  const TexelFormat& format = *description.format;
  if (format.encoding != Encoding::kFloat) return 0;
  size_t count = 0;
  const size_t end = description.OffsetOfLevel(1);
  for (size_t texel = 0; texel < end; texel += format.size) {
    const std::array color = runtime::DecodeTexel(format, &texture.bytes[texel]);
    if (std::ranges::any_of(color, [](double channel) { return std::isnan(channel); })) ++count;
  }
  return count;
}

}  // namespace refract::host
