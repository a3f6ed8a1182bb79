// A PNG gives its stored values, in every form that the format has.

#include "host/picture.h"

#include <gmock/gmock.h>
#include <png.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "host/errors.h"
#include "host/picture_texels.h"
#include "host/textures.h"
#include "platform/files.h"

namespace refract::host {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr uint32_t kSide = 9;  // Each of the seven passes of interlacing then has some texels.

struct Form {
  int color_type;
  int bits;
  int interlace;

  bool has_palette() const { return color_type == PNG_COLOR_TYPE_PALETTE; }
  bool has_color() const { return !has_palette() && (color_type & PNG_COLOR_MASK_COLOR) != 0; }
  bool has_alpha() const { return (color_type & PNG_COLOR_MASK_ALPHA) != 0; }
  uint32_t channels() const { return (has_color() ? 3 : 1) + (has_alpha() ? 1 : 0); }
  uint32_t largest() const { return (1U << bits) - 1; }
  uint16_t Stored(uint32_t texel, uint32_t channel) const {
    return ((texel * 4999) + (channel * 331)) & largest();
  }
};

std::string Encode(const Form& form) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep bytes, size_t count) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(bytes, bytes + count);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, kSide, kSide, form.bits, form.color_type, form.interlace,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_gAMA(png, info, 1.0);
  std::vector<png_color> palette;
  std::vector<png_byte> alphas;
  for (uint32_t index = 0; form.has_palette() && index <= form.largest(); ++index) {
    palette.push_back({static_cast<png_byte>(index), 20, 30});
    alphas.push_back(255 - index);
  }
  if (form.has_palette()) {
    png_set_PLTE(png, info, palette.data(), palette.size());
    png_set_tRNS(png, info, alphas.data(), alphas.size(), nullptr);
  }

  std::vector<png_byte> bytes;
  for (uint32_t texel = 0; texel < kSide * kSide; ++texel) {
    for (uint32_t channel = 0; channel < form.channels(); ++channel) {
      if (form.bits == 16) bytes.push_back(form.Stored(texel, channel) >> 8);
      bytes.push_back(form.Stored(texel, channel) & UINT8_MAX);
    }
  }
  std::vector<png_bytep> rows(kSide);
  for (size_t y = 0; y < kSide; ++y) rows[y] = &bytes[y * bytes.size() / kSide];
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

std::vector<uint16_t> SamplesOf(const Form& form) {
  const uint32_t opaque = form.bits == 16 ? UINT16_MAX : UINT8_MAX;
  std::vector<uint16_t> samples;
  for (uint32_t texel = 0; texel < kSide * kSide; ++texel) {
    if (const uint16_t index = form.Stored(texel, 0); form.has_palette()) {
      samples.insert(samples.end(), {index, 20, 30, static_cast<uint16_t>(255 - index)});
      continue;
    }
    for (uint32_t channel = 0; channel < 3; ++channel) {
      samples.push_back(form.Stored(texel, form.has_color() ? channel : 0) *
                        (opaque / form.largest()));
    }
    samples.push_back(form.has_alpha() ? form.Stored(texel, form.channels() - 1) : opaque);
  }
  return samples;
}

Picture Decode(const std::string& file) {
  const platform::TemporaryFolder folder;
  platform::ReplaceFile(folder.PathOf("a.png"), file);
  return ReadPng(folder.PathOf("a.png"));
}

TEST(Pictures, GiveTheirStoredValuesInEveryForm) {
  const std::pair<int, std::vector<int>> kinds[] = {{PNG_COLOR_TYPE_GRAY, {1, 2, 4, 8, 16}},
                                                    {PNG_COLOR_TYPE_PALETTE, {1, 2, 4, 8}},
                                                    {PNG_COLOR_TYPE_GRAY_ALPHA, {8, 16}},
                                                    {PNG_COLOR_TYPE_RGB, {8, 16}},
                                                    {PNG_COLOR_TYPE_RGBA, {8, 16}}};
  for (const auto& [color_type, depths] : kinds) {
    for (const int bits : depths) {
      for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
        const Form form = {color_type, bits, interlace};
        const Picture picture = Decode(Encode(form));
        EXPECT_EQ(picture.samples, SamplesOf(form))
            << color_type << ' ' << bits << ' ' << interlace;
        EXPECT_EQ(Decode(EncodePng(picture)).samples, picture.samples);
      }
    }
  }
}

TEST(Pictures, ThatAreCutShortAreRefused) {
  const std::string file = Encode({PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_NONE});
  EXPECT_THAT([&] { Decode(file.substr(0, file.size() / 2)); },
              ThrowsMessage<UsageError>(HasSubstr("as a PNG: it is cut short")));
}

TEST(Pictures, KeepSixteenBitsInATexture) {
  const Picture deep = {.width = 1, .height = 1, .bits = 16, .samples = {1, 258, 32768, 65535}};
  const auto in_format = [&](const char* name) {
    return FromPicture(deep, *runtime::FindTexelFormat(name));
  };
  EXPECT_EQ(FormatFor(deep, /*as_integers=*/false).name, "rgba16unorm");
  EXPECT_THAT(ToPicture(in_format("rgba16unorm")).samples, ElementsAre(1, 258, 32768, 65535));
  EXPECT_EQ(in_format("rg32uint").ToString(), "1, 258");
  EXPECT_EQ(in_format("bgra8unorm").ToString(), "128, 1, 0, 255");
  EXPECT_THAT([&] { in_format("rgba8uint"); },
              ThrowsMessage<UsageError>(HasSubstr("258, which does not fit")));
}

Contents Texel(const std::string& format_and_values) {
  TextureUse use = {.usage = runtime::TextureDescription::Usage::kFrame, .typed = false};
  use.shape.depth = format_and_values.starts_with("depth") || format_and_values.starts_with("sten");
  return ParseTexture("texture:1x1:" + format_and_values, use, "", SIZE_MAX);
}

TEST(Pictures, ShowEachKindOfFormat) {
  const std::pair<const char*, std::vector<uint16_t>> cases[] = {
      {"r8unorm:7", {7, 7, 7, 255}},
      {"rg8snorm:-127, 127", {0, 255, 0, 255}},
      {"rgba8sint:-128, -1, 0, 127", {0, 127, 128, 255}},
      {"bgra8unorm-srgb:1, 2, 3, 4", {3, 2, 1, 4}},
      {"rgba16float:-1, 0.25, 8, nan", {0, 16384, 65535, 0}},
      {"r32sint:-1", {32767, 32767, 32767, 65535}},
      {"rgb10a2unorm:0x400003FF", {65535, 0, 0, 21845}},
      {"rg11b10ufloat:0x780003C0", {65535, 0, 65535, 65535}},
      {"rgb9e5ufloat:0x84008100", {65535, 16384, 65535, 65535}},
      {"stencil8:9", {9, 9, 9, 255}},
      {"depth24plus-stencil8:0.25, 2", {16384, 514, 0, 65535}},
  };
  for (const auto& [texel, samples] : cases)
    EXPECT_EQ(ToPicture(Texel(texel)).samples, samples) << texel;
  EXPECT_EQ(CountNanPixels(Texel("rg32float:0, nan")), 1U);
  EXPECT_THAT([] { ToPicture(Texel("r32uint:65536")); },
              ThrowsMessage<UsageError>(HasSubstr("65536, which does not fit")));
}

// The first trip may round. After it, the picture holds only what the format can.
TEST(Pictures, ComeBackFromEveryFormat) {
  for (const runtime::TexelFormat& format : runtime::TexelFormats()) {
    const Picture start = {.width = 2, .height = 1, .samples = {3, 100, 201, 2, 255, 0, 77, 3}};
    const Contents first = FromPicture(start, format);
    const Picture saved = ToPicture(first);
    EXPECT_NE(saved.samples[0], saved.samples[4]) << format.name;
    EXPECT_EQ(ToPicture(FromPicture(saved, format)).samples, saved.samples) << format.name;
  }
}

}  // namespace
}  // namespace refract::host
