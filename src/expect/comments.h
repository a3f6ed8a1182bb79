#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "refract/compiler.h"

namespace refract::expect {

// A line comment, or one line's part of a block comment.
struct Comment {
  uint32_t line = 0;
  uint32_t column = 0;
  bool follows_code = false;
  bool is_block = false;
  std::string_view text;  // Excludes the "//", "/*" and "*/".
};

std::vector<Comment> FindComments(const Source& source);

}  // namespace refract::expect
