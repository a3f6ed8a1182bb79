// PNG files. Failures are thrown as UsageError.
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
  uint32_t bits = 8;              // Of each sample: 8 or 16.
  std::vector<uint16_t> samples;  // Rows of red, green, blue and alpha, from the top.

  uint16_t largest() const { return bits == 8 ? UINT8_MAX : UINT16_MAX; }
};

bool IsPngPath(const std::string& path);
bool HasPngSignature(std::string_view file);

// Gives the stored values, whatever the file says of gamma or color spaces. A palette is looked up,
// grey fills three channels, and samples of fewer than 8 bits are scaled to 8.
Picture ReadPng(const std::string& path);
std::string EncodePng(const Picture& picture);

}  // namespace refract::host
