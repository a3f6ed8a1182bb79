// libpng's simplified interface converts gamma and alpha, so we use its full interface. The full
// interface reports errors with longjmp, so functions that call setjmp must not hold objects with
// destructors.
#include "host/picture.h"

#include <png.h>

#include <csetjmp>
#include <cstddef>
#include <new>
#include <span>

#include "base/concat.h"
#include "base/limits.h"
#include "host/errors.h"
#include "platform/files.h"

namespace refract::host {
namespace {

[[noreturn]] void KeepError(png_structp png, const char* message) {
  *static_cast<std::string*>(png_get_error_ptr(png)) = message;
  png_longjmp(png, 1);
}

void IgnoreWarning(png_structp /*png*/, const char* /*message*/) {}

void ReadBytes(png_structp png, png_bytep bytes, size_t count) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (rest.size() < count) png_error(png, "it is cut short");
  rest.remove_prefix(rest.copy(reinterpret_cast<char*>(bytes), count));
}

void WriteBytes(png_structp png, png_bytep bytes, size_t count) {
  static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(bytes), count);
}

void FlushNothing(png_structp /*png*/) {}

struct Reader {
  Reader() = default;
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() { png_destroy_read_struct(&png, &info, nullptr); }

  bool Read(std::string_view& file) const {
    if (info == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    png_set_read_fn(png, &file, ReadBytes);
    png_set_user_limits(png, command_limits::kMaxPictureSide, command_limits::kMaxPictureSide);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_GRAY_TO_RGB, nullptr);
    return true;
  }

  std::string error;
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &error, KeepError, IgnoreWarning);
  png_infop info = png_create_info_struct(png);
};

struct Writer {
  Writer() = default;
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() { png_destroy_write_struct(&png, &info); }

  bool Write(const Picture& picture, std::span<const png_byte> rows, std::string& file) const {
    if (info == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    png_set_write_fn(png, &file, WriteBytes, FlushNothing);
    png_set_IHDR(png, info, picture.width, picture.height, static_cast<int>(picture.bits),
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (size_t at = 0; at < rows.size(); at += rows.size() / picture.height) {
      png_write_row(png, &rows[at]);
    }
    png_write_end(png, nullptr);
    return true;
  }

  std::string error;
  png_structp png =
      png_create_write_struct(PNG_LIBPNG_VER_STRING, &error, KeepError, IgnoreWarning);
  png_infop info = png_create_info_struct(png);
};

}  // namespace

bool IsPngPath(const std::string& path) { return platform::LowerCaseExtensionOf(path) == ".png"; }

bool HasPngSignature(std::string_view file) { return file.starts_with("\x89PNG\r\n\x1A\n"); }

Picture ReadPng(const std::string& path) {
  const std::string file = platform::ReadFile(path);
  std::string_view rest = file;
  Reader reader;
  const bool is_read = reader.Read(rest);
  Picture picture = {.width = png_get_image_width(reader.png, reader.info),
                     .height = png_get_image_height(reader.png, reader.info),
                     .bits = png_get_bit_depth(reader.png, reader.info)};
  if (picture.width > command_limits::kMaxPictureSide ||
      picture.height > command_limits::kMaxPictureSide) {
    reader.error = Concat("a side is over ", command_limits::kMaxPictureSide);
  }
  if (!is_read) throw UsageError(Concat("cannot read '", path, "' as a PNG: ", reader.error));

  const uint32_t channels = png_get_channels(reader.png, reader.info);
  picture.samples.reserve(size_t{picture.width} * picture.height * Picture::kChannels);
  for (const png_byte* at : std::span(png_get_rows(reader.png, reader.info), picture.height)) {
    for (uint32_t x = 0; x < picture.width; ++x) {
      for (uint32_t channel = 0; channel < channels; ++channel, at += picture.bits / 8) {
        picture.samples.push_back(picture.bits == 8 ? at[0] : (at[0] << 8) | at[1]);
      }
      if (channels < Picture::kChannels) picture.samples.push_back(picture.largest());
    }
  }
  return picture;
}

std::string EncodePng(const Picture& picture) {
  std::vector<png_byte> rows;
  rows.reserve(picture.samples.size() * picture.bits / 8);
  for (const uint16_t sample : picture.samples) {
    if (picture.bits == 16) rows.push_back(sample >> 8);
    rows.push_back(sample & UINT8_MAX);
  }
  std::string file;
  Writer writer;
  if (!writer.Write(picture, rows, file)) throw UsageError("cannot make a PNG: " + writer.error);
  return file;
}

}  // namespace refract::host
