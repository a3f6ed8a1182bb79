#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace refract::runtime::metal_cpu {

// C++ text as a list of words, each of which can be replaced. Comments and directives are not
// words, except for what follows #define.
class TextEditor {
 public:
  explicit TextEditor(std::string_view text);

  const std::vector<std::string_view>& words() const { return words_; }
  size_t size() const { return words_.size(); }
  // Returns the word as it was written. Any position outside the text gives an empty word, so a
  // caller can safely look before the first.
  std::string_view operator[](size_t position) const {
    return position < size() ? words_[position] : "";
  }

  // The position of the bracket that closes the one at `open`, or else size().
  size_t FindCloser(size_t open) const;

  bool OpensAttributes(size_t position) const {
    return (*this)[position] == "[" && (*this)[position + 1] == "[";
  }
  // Whether the word is a semicolon or a brace, or lies outside the text.
  bool EndsDeclaration(size_t position) const {
    const std::string_view word = (*this)[position];
    return word.empty() || word == ";" || word == "{" || word == "}";
  }

  std::string& Edit(size_t position) { return edited_[position]; }
  std::string Text() const;

 private:
  std::string_view text_;
  std::vector<std::string_view> words_;
  std::vector<std::string> edited_;
};

}  // namespace refract::runtime::metal_cpu
