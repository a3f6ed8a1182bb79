#include "expect/xml_text.h"

#include <algorithm>

#include "frontend/wgsl/syntax/unicode.h"

namespace refract::expect {

std::string XmlText(const std::string& text) {
  std::string kept;
  for (size_t at = 0; at < text.size();) {
    const auto [c, length] = wgsl::DecodeCharacter(&text[at], text.data() + text.size());
    const bool control = c < ' ' && c != '\t' && c != '\n';
    if (!control && c != 0xFFFE && c != 0xFFFF) kept.append(text, at, length);
    at += std::max(length, 1U);
  }
  return kept;
}

}  // namespace refract::expect
