// Reads and writes PNG files. Failures are thrown as UsageError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace refract::host {

struct Picture {
  static constexpr uint32_t kChannels = 4;

  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t bits = 8;              // Bits per sample: 8 or 16.
  std::vector<uint16_t> samples;  // RGBA pixels, row by row from the top.

  uint16_t largest() const { return bits == 8 ? UINT8_MAX : UINT16_MAX; }
};

bool IsPngPath(const std::string& path);
bool HasPngSignature(std::string_view file);

// Returns the stored values, ignoring the file's gamma and color space. Palette indices are looked
// up, grey is copied to three channels, and samples of fewer than 8 bits are scaled to 8.
Picture ReadPng(const std::string& path);
std::string EncodePng(const Picture& picture);

}  // namespace refract::host
