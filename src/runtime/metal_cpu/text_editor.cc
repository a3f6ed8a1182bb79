#include "runtime/metal_cpu/text_editor.h"

#include <algorithm>

#include "base/ascii.h"

namespace refract::runtime::metal_cpu {
namespace {

bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r') || c == '\\'; }
bool IsNamePart(char c) { return IsWordCharacter(c) || !IsAscii(c); }

size_t LengthThrough(std::string_view rest, std::string_view end, size_t from) {
  const size_t at = rest.find(end, from);
  return at == rest.npos ? rest.size() : at + end.size();
}

// Returns the length of the white space, comment or directive at the start of the text, or 0.
size_t GapLength(std::string_view rest) {
  constexpr std::string_view kDefine = "#define";
  if (rest.starts_with(kDefine)) return kDefine.size();
  if (rest.starts_with("//") || rest.starts_with('#')) return LengthThrough(rest, "\n", 1);
  if (rest.starts_with("/*")) return LengthThrough(rest, "*/", 2);
  return IsSpace(rest[0]) ? 1 : 0;
}

size_t NumberLength(std::string_view rest) {
  size_t length = 1;
  for (; length < rest.size(); ++length) {
    const char c = rest[length];
    const bool signs_exponent =
        (c == '+' || c == '-') && std::string_view("eEpP").find(rest[length - 1]) != rest.npos;
    if (!IsNamePart(c) && c != '.' && !signs_exponent) break;
  }
  return length;
}

// Only the operators that the translation looks for are kept whole.
size_t WordLength(std::string_view rest) {
  if (IsDigit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && IsDigit(rest[1]))) {
    return NumberLength(rest);
  }
  if (IsNamePart(rest[0])) return std::ranges::find_if_not(rest, IsNamePart) - rest.begin();
  if (rest[0] == '"' || rest[0] == '\'') return LengthThrough(rest, rest.substr(0, 1), 1);
  return rest.starts_with("%=") || rest.starts_with("->") || rest.starts_with("::") ? 2 : 1;
}

}  // namespace

TextEditor::TextEditor(std::string_view text) : text_(text) {
  for (std::string_view rest = text; !rest.empty();) {
    size_t length = GapLength(rest);
    if (length == 0) {
      length = WordLength(rest);
      words_.push_back(rest.substr(0, length));
    }
    rest.remove_prefix(length);
  }
  edited_.assign(words_.begin(), words_.end());
}

size_t TextEditor::FindCloser(size_t open) const {
  int depth = 0;
  for (size_t position = open; position < size(); ++position) {
    const std::string_view word = words_[position];
    if (word == "(" || word == "[" || word == "{") ++depth;
    if ((word == ")" || word == "]" || word == "}") && --depth == 0) return position;
  }
  return size();
}

std::string TextEditor::Text() const {
  std::string text;
  size_t copied = 0;
  for (size_t position = 0; position < size(); ++position) {
    const auto start = static_cast<size_t>(words_[position].data() - text_.data());
    text.append(text_.substr(copied, start - copied)).append(edited_[position]);
    copied = start + words_[position].size();
  }
  return text.append(text_.substr(copied));
}

}  // namespace refract::runtime::metal_cpu
