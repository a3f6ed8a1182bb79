// PNG files. Failures are thrown as UsageError.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/device.h"

namespace refract::host {

// Rows of 8-bit red, green, blue and alpha, from the top.
struct Picture {
  uint32_t width = 0;
  uint32_t height = 0;
  runtime::Bytes texels;
};

bool IsPngPath(const std::string& path);
Picture ReadPng(const std::string& path);
std::string EncodePng(const Picture& picture);

}  // namespace refract::host
