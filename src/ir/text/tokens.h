#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source_set.h"

namespace refract::ir {

// The text form as a stream of words, punctuation marks and newlines. Every failure is a Refusal.
class TextTokens {
 public:
  explicit TextTokens(const SourceFile& file);

  size_t position() const { return position_; }
  void Seek(size_t position) { position_ = position; }
  bool AtEnd() const { return Peek().empty(); }
  std::string_view Peek() const { return tokens_[position_]; }
  Span span() const;

  std::string_view Next();
  bool Accept(std::string_view token);
  void Expect(std::string_view token);
  void SkipNewlines();
  uint32_t Number();
  // Consumes a text in double quotes, and returns it without them.
  std::string_view Quoted();

  // If the next word is in `list`, consumes it and returns its index as an Enum.
  template <typename Enum>
  std::optional<Enum> AcceptOneOf(const auto& list) {
    const auto found = std::find(list.begin(), list.end(), Peek());
    if (found == list.end()) return std::nullopt;
    Next();
    return static_cast<Enum>(found - list.begin());
  }
  template <typename Enum>
  Enum OneOf(const auto& list) {
    const std::optional<Enum> found = AcceptOneOf<Enum>(list);
    if (!found) Fail(std::string("a word such as ").append(list[0]));
    return *found;
  }

  // Throws a Refusal that says what was expected at the next token.
  [[noreturn]] void Fail(std::string_view expected) const;

 private:
  const SourceFile& file_;
  std::vector<std::string_view> tokens_;  // The last one is empty.
  size_t position_ = 0;
};

}  // namespace refract::ir
