#include "host/picture_texels.h"

#include <algorithm>
#include <cstddef>
#include <span>

#include "base/concat.h"
#include "base/numbers.h"
#include "host/errors.h"

namespace refract::host {
namespace {

using runtime::TexelFormat;
using Encoding = TexelFormat::Encoding;

constexpr uint32_t kFrom8To16Bits = UINT16_MAX / UINT8_MAX;

[[noreturn]] void RefuseFormat(const TexelFormat& format) {
  throw UsageError(
      Concat("a PNG needs a format such as rgba8unorm or rgba16uint, not ", format.name));
}

// Returns the picture's channel that the format stores at index `place`. BGRA swaps red and blue.
uint32_t ChannelAt(const TexelFormat& format, uint32_t place) {
  return format.name.starts_with("bgra") && place < 3 ? 2 - place : place;
}

uint64_t Encode(uint16_t sample, const Picture& picture, const TexelFormat& format) {
  const uint32_t bits = InfoOf(format.stored).bits;
  if (format.encoding == Encoding::kFloat) {
    return EncodeFloat(static_cast<double>(sample) / picture.largest(), bits);
  }
  if (format.encoding == Encoding::kUnorm) {
    return ((sample * LowBits(bits)) + (picture.largest() / 2)) / picture.largest();
  }
  if (sample <= LowBits(bits)) return sample;
  throw UsageError(Concat("the PNG holds ", sample, ", which does not fit ", format.name));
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

runtime::Bytes ToTexels(const Picture& picture, const TexelFormat& format) {
  const bool is_signed = format.encoding == Encoding::kSnorm || format.encoding == Encoding::kSint;
  const bool is_packed = format.channels == 1 && format.name.find('g') != std::string_view::npos;
  if (is_signed || is_packed) RefuseFormat(format);

  runtime::Bytes texels(size_t{picture.width} * picture.height * format.size);
  std::span<std::byte> rest = texels;
  for (size_t texel = 0; texel < picture.samples.size(); texel += Picture::kChannels) {
    for (uint32_t place = 0; place < format.channels; ++place) {
      const uint16_t sample = picture.samples[texel + ChannelAt(format, place)];
      Scalar{format.stored, Encode(sample, picture, format)}.Store(rest);
      rest = rest.subspan(format.size / format.channels);
    }
  }
  return texels;
}

Picture ToPicture(const Contents& texture) {
  if (!texture.texture) throw UsageError("only a texture can be a PNG");
  const runtime::TextureDescription& description = *texture.texture;
  const TexelFormat& format = *description.format;
  if ((format.stored != ScalarType::kU8 && format.stored != ScalarType::kU16) ||
      format.channels != Picture::kChannels) {
    RefuseFormat(format);
  }
  const auto [width, height, depth] = description.size;
  Picture picture = {.width = width * description.samples,
                     .height = height * depth * description.layers,
                     .bits = InfoOf(format.stored).bits};
  const std::span<const std::byte> texels = texture.bytes;
  const size_t end = description.OffsetOfLevel(1);
  for (size_t texel = 0; texel < end; texel += format.size) {
    for (uint32_t place = 0; place < Picture::kChannels; ++place) {
      const size_t offset = texel + (ChannelAt(format, place) * picture.bits / 8);
      picture.samples.push_back(Scalar::Load(format.stored, texels.subspan(offset)).bits);
    }
  }
  return picture;
}

}  // namespace refract::host
