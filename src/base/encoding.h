// Helpers for the encodings, byte-order marks and line endings with which editors save text.
#pragma once

#include <algorithm>
#include <string_view>

namespace refract {

inline constexpr std::string_view kUtf16Message = "the file is in UTF-16; save it as UTF-8";

// Recognizes UTF-16 by its byte-order mark, or by a zero byte in each of its first two characters.
constexpr bool IsUtf16(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return true;
  if (text.size() < 4) return false;
  return (text[0] == '\0') != (text[1] == '\0') && (text[0] == '\0') == (text[2] == '\0') &&
         (text[1] == '\0') == (text[3] == '\0');
}

constexpr std::string_view WithoutByteOrderMark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

// Drops a byte-order mark and any final NULs. Hosts often count a string's terminator in its
// length.
constexpr std::string_view WithoutMarkOrTerminator(std::string_view text) {
  return WithoutByteOrderMark(text.substr(0, text.find_last_not_of('\0') + 1));
}

// Removes the first line from `text`, and returns it without its ending (LF, CR or CR LF).
constexpr std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(std::min<size_t>(text.size(), text.starts_with("\r\n") ? 2 : 1));
  return line;
}

}  // namespace refract
