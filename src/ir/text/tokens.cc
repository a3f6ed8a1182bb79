#include "ir/text/tokens.h"

#include <charconv>

#include "base/concat.h"
#include "base/error.h"

namespace refract::ir {
namespace {

constexpr int kMaxDepth = 1024;  // Limits the parser's recursion.

bool IsBlank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

bool IsPunctuation(char c) {
  return c == '\n' || c == '(' || c == ')' || c == '{' || c == '}' || c == '<' || c == '>' ||
         c == ',' || c == ':' || c == '=';
}

}  // namespace

TextTokens::TextTokens(const SourceFile& file) : file_(file) {
  std::string_view rest = file.text;
  while (!rest.empty()) {
    size_t length = rest.starts_with("->") ? 2 : 1;
    if (rest.starts_with("//")) {
      length = std::min(rest.find('\n'), rest.size());
    } else if (!IsBlank(rest[0])) {
      if (rest[0] == '"') length = std::min(rest.find('"', 1), rest.size());
      while (!IsPunctuation(rest[0]) && length < rest.size() && !IsBlank(rest[length]) &&
             !IsPunctuation(rest[length])) {
        ++length;
      }
      tokens_.push_back(rest.substr(0, length));
    }
    rest.remove_prefix(length);
  }
  tokens_.push_back(rest);

  for (int depth = 0; !AtEnd(); ++position_) {
    depth += Peek() == "(" || Peek() == "{" || Peek() == "<" ? 1 : 0;
    depth -= depth > 0 && (Peek() == ")" || Peek() == "}" || Peek() == ">") ? 1 : 0;
    if (depth > kMaxDepth) Fail(Concat("brackets that nest at most ", kMaxDepth, " deep"));
  }
  position_ = 0;
}

Span TextTokens::span() const {
  const uint32_t begin = file_.base + static_cast<uint32_t>(Peek().data() - file_.text.data());
  return {begin, begin + static_cast<uint32_t>(Peek().size())};
}

std::string_view TextTokens::Next() {
  if (AtEnd()) Fail("more");
  return tokens_[position_++];
}

bool TextTokens::Accept(std::string_view token) {
  if (Peek() != token) return false;
  ++position_;
  return true;
}

void TextTokens::Expect(std::string_view token) {
  if (!Accept(token)) Fail(Concat("'", token, "'"));
}

std::string_view TextTokens::Quoted() {
  const std::string_view token = Peek();
  if (token.size() < 2 || token.front() != '"' || token.back() != '"') Fail("a quoted text");
  return Next().substr(1, token.size() - 2);
}

void TextTokens::SkipNewlines() {
  while (Peek() == "\n") ++position_;
}

uint32_t TextTokens::Number() {
  uint32_t number = 0;
  const std::string_view word = Peek();
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || stop != word.data() + word.size()) Fail("a number");
  Next();
  return number;
}

void TextTokens::Fail(std::string_view expected) const {
  const bool at_break = AtEnd() || Peek() == "\n";
  Refuse(DiagnosticCode::kSyntax, span(), "expected ", expected, ", not ",
         at_break ? "the end of the line" : Concat("'", Peek(), "'"));
}

}  // namespace refract::ir
