#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "refract/compiler.h"

namespace refract::expect {

// A line comment that starts with "//@".
struct MarkedComment {
  uint32_t line = 0;
  uint32_t column = 0;
  bool follows_code = false;
  std::string_view text;  // After the mark, up to the line break.
};

// Those within block comments or string literals do not count.
std::vector<MarkedComment> FindMarkedComments(const Source& source);

}  // namespace refract::expect
