#include "host/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/concat.h"
#include "base/float_text.h"
#include "host/errors.h"

namespace refract::host {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";

}  // namespace

std::string_view Trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

bool Consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view TakeUntil(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

std::string_view TakeWord(std::string_view& text) {
  text = Trim(text);
  const std::string_view word = text.substr(0, text.find_first_of(kSpaces));
  text = Trim(text.substr(word.size()));
  return word;
}

std::vector<std::string> SplitWords(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  bool in_quotes = false;
  for (const char c : text) {
    const bool separates = !in_quotes && kSpaces.find(c) != std::string_view::npos;
    if (!separates && !in_word) words.emplace_back();
    in_word = !separates;
    if (c == '"') {
      in_quotes = !in_quotes;
    } else if (in_word) {
      words.back() += c;
    }
  }
  if (in_quotes) throw UsageError("a quotation mark is not closed");
  return words;
}

Assignment ParseAssignment(std::string_view text) {
  std::string_view value = text;
  const std::string_view name = Trim(TakeUntil(value, '='));
  if (name.empty() || Trim(value).empty()) {
    throw UsageError(Concat("expected NAME=VALUE, found '", text, '\''));
  }
  return {std::string(name), std::string(Trim(value))};
}

uint32_t ParseCount(std::string_view text) {
  text = Trim(text);
  uint32_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw UsageError(Concat("expected a whole number below 2^32, found '", text, '\''));
  }
  return count;
}

double ParseDecimal(std::string_view text) {
  std::string_view digits = text;
  Consume(digits, "+");
  double value = 0;
  const auto [end, error] = FloatFromChars(digits, value);
  if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value)) {
    throw UsageError(Concat("expected a finite decimal number, found '", text, '\''));
  }
  return value;
}

}  // namespace refract::host
