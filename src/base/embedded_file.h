#pragma once

#include <span>
#include <string_view>

namespace refract {

// A file that cmake/embed.cmake put into the binary.
struct EmbeddedFile {
  std::string_view name;
  std::string_view contents;  // Aligned to 16 bytes, and followed by a NUL.
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

}  // namespace refract
