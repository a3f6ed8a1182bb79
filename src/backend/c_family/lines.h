#pragma once

#include <algorithm>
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
    text.append(margin(), ' ');
  }

  // Breaks the last line, if it is too long, after commas and operators that are nested least.
  void WrapLine() {
    if (text.size() - line_start > kColumnLimit) WrapLongLine();
  }

 private:
  // Deeper code is indented no further, or the text would grow as the square of its depth.
  static constexpr uint32_t kDeepestIndent = 20;

  size_t margin() const { return 2 * size_t{std::min(indent, kDeepestIndent)}; }
  void WrapLongLine();
};

}  // namespace refract::c_family
