#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

namespace refract::text {

inline constexpr size_t kColumnLimit = 100;

// Indented text. A line has no newline until the next line starts.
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

  // If the last line is too long, breaks it after the least deeply nested commas and operators.
  void WrapLine() {
    if (text.size() - line_start > kColumnLimit) WrapLongLine();
  }

 private:
  // Deeper code is indented no further. Otherwise the text would grow as the square of its depth.
  static constexpr uint32_t kDeepestIndent = 20;

  size_t margin() const { return 2 * size_t{std::min(indent, kDeepestIndent)}; }
  void WrapLongLine();
};

}  // namespace refract::text
