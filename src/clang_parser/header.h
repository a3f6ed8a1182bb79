#pragma once

#include <string>
#include <vector>

namespace refract {

// A file that a source included.
struct Header {
  std::vector<std::string> paths;  // Every path by which Clang opened the file; at least one.
  std::string text;
};

}  // namespace refract
