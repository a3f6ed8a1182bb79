#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace refract::c_family {

inline constexpr size_t kColumnLimit = 100;

// Indented text. A line is ended by whatever starts the next.
struct Lines {
  std::string text;
  uint32_t indent = 0;
  size_t line_start = 0;

  void NewLine() {
    WrapLine();
    text += '\n';
    line_start = text.size();
    text.append(2 * size_t{indent}, ' ');
  }

  // Breaks the last line, if it is too long, after commas and operators that are nested least.
  void WrapLine() {
    if (text.size() - line_start > kColumnLimit) WrapLongLine();
  }

 private:
  void WrapLongLine();
};

}  // namespace refract::c_family
