#pragma once

#include <string>
#include <vector>

namespace refract {

// A file that a source included.
struct Header {
  std::vector<std::string> paths;  // Each way in which Clang spelled it. There is at least one.
  std::string text;
};

}  // namespace refract
