#include "host/picture.h"

#include <png.h>

#include "base/concat.h"
#include "host/errors.h"
#include "platform/files.h"

namespace refract::host {
namespace {

constexpr uint32_t kMaxSide = 16384;

}  // namespace

bool IsPngPath(const std::string& path) { return platform::LowerCaseExtensionOf(path) == ".png"; }

Picture ReadPng(const std::string& path) {
  const std::string file = platform::ReadFile(path);
  png_image image = {.version = PNG_IMAGE_VERSION};
  const auto fail = [&](std::string_view why) {
    const std::string message = Concat("cannot read '", path, "' as a PNG: ", why);
    png_image_free(&image);
    throw UsageError(message);
  };
  if (!png_image_begin_read_from_memory(&image, file.data(), file.size())) fail(image.message);
  if (image.width > kMaxSide || image.height > kMaxSide) fail(Concat("a side is over ", kMaxSide));
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // Or deep pictures would be brightened.
  Picture picture = {image.width, image.height, runtime::Bytes(PNG_IMAGE_SIZE(image))};
  if (!png_image_finish_read(&image, nullptr, picture.texels.data(), 0, nullptr))
    fail(image.message);
  return picture;
}

std::string EncodePng(const Picture& picture) {
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = picture.width,
                     .height = picture.height,
                     .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (!png_image_write_to_memory(&image, file.data(), &size, 0, picture.texels.data(), 0,
                                 nullptr)) {
    throw UsageError(Concat("cannot make a PNG: ", std::string_view(image.message)));
  }
  file.resize(size);
  return file;
}

}  // namespace refract::host
