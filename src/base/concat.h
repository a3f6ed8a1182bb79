// String building that takes std::string_view, which Debian's build of absl::StrCat does not.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace refract {

inline void AppendPiece(std::string& out, std::string_view text) { out += text; }
inline void AppendPiece(std::string& out, char c) { out += c; }
void AppendPiece(std::string& out, std::integral auto number) { out += std::to_string(number); }

// Appends strings, characters and integers.
template <typename... Pieces>
void Append(std::string& out, const Pieces&... pieces) {
  (AppendPiece(out, pieces), ...);
}

template <typename... Pieces>
std::string Concat(const Pieces&... pieces) {
  std::string out;
  Append(out, pieces...);
  return out;
}

}  // namespace refract
