// OpenCL's image formats, and how each is kept in a texture.
//
// Vulkan and Metal lack many of OpenCL's formats. For such a format, kernels use a substitute: an
// RGBA texture that holds the colors which they should see. Here a pixel is in OpenCL's format, and
// a texel is in the texture's.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "runtime/buffer.h"
#include "runtime/texture.h"

namespace refract::icd {

struct ImageFormat {
  bool is_substituted() const { return !channels.empty() || packed_widths[0] != 0; }
  // Whether the texture gives back a written color as the format would. A substitute that has more
  // channels or more bits does so only after its texels have been converted to pixels and back.
  bool KeepsWhatIsWritten() const { return pixel_size == texels->size; }

  runtime::OpenClFormat name;
  size_t pixel_size;
  const runtime::TexelFormat* texels;
  // For a substitute with the same data type: a letter for each channel of a pixel. `l` stands for
  // red, green and blue, and `i` for those and alpha.
  std::string_view channels;
  // For a packed format: the bits of red, green, blue and alpha. The last one ends at bit 0.
  std::array<uint32_t, 4> packed_widths = {};
};

// Every format that we know, whether or not the device has it.
std::span<const ImageFormat> ImageFormats();

// These are only for a format that is substituted.
runtime::Bytes ToTexels(const ImageFormat& format, std::span<const std::byte> pixels);
runtime::Bytes ToPixels(const ImageFormat& format, std::span<const std::byte> texels);

}  // namespace refract::icd
