#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "refract/compiler.h"

namespace refract::expect {

// A line comment that starts with "@", or with spaces and then that.
struct MarkedComment {
  uint32_t line = 0;
  uint32_t column = 0;
  bool follows_code = false;
  bool indented = false;  // There are such spaces.
  std::string_view text;  // After the "@", up to the line break.
};

// Those within block comments or string literals do not count.
std::vector<MarkedComment> FindMarkedComments(const Source& source);

}  // namespace refract::expect
