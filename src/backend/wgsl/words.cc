#include "backend/wgsl/words.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>

#include "backend/wgsl/reserved_names.h"
#include "base/ascii.h"
#include "base/sort.h"
#include "base/take.h"

namespace refract::wgsl_writer {
namespace {

using text::Reservation;

bool IsInWord(char c) { return IsWordCharacter(c) || !IsAscii(c); }

// Takes a word, a comment, or else one character.
std::string_view TakePiece(std::string_view& text) {
  if (text.starts_with("//")) return TakeFront(text, std::min(text.find('\n'), text.size()));
  const auto length = static_cast<size_t>(std::ranges::find_if_not(text, IsInWord) - text.begin());
  return TakeFront(text, std::max<size_t>(length, 1));
}

std::vector<std::string_view> Split(std::string_view text) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) pieces.push_back(TakePiece(text));
  return pieces;
}

bool IsSwizzle(std::string_view word) {
  return word.size() <= 4 && (word.find_first_not_of("xyzw") == std::string_view::npos);
}

// Returns the positions of the words that the program may have declared.
std::vector<size_t> FindNames(std::span<const std::string_view> pieces) {
  std::vector<size_t> names;
  for (size_t at = 0; at < pieces.size(); ++at) {
    if (pieces[at] != "@") {
      if (IsInWord(pieces[at][0]) && !IsDigit(pieces[at][0])) names.push_back(at);
      continue;
    }
    const std::string_view attribute = pieces[++at];
    if (attribute != "builtin" && attribute != "interpolate") continue;
    while (pieces[at] != ")") ++at;
  }
  return names;
}

// "a" to "Z", and then "aa" and so on.
std::string ShortName(size_t number) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const char last = kLetters[number % kLetters.size()];
  return (number < kLetters.size() ? "" : ShortName((number / kLetters.size()) - 1)) + last;
}

// Whether the two characters would be read as one token without a space between them.
bool WouldJoin(char first, char second) {
  constexpr std::string_view kOperators = "+-*/%&|^<>=!";
  const auto is_operator = [&](char c) { return kOperators.find(c) != std::string_view::npos; };
  if (first == '=' && second != '=') return false;
  return (IsInWord(first) && IsInWord(second)) || (is_operator(first) && is_operator(second));
}

std::string JoinTightly(std::span<const std::string_view> pieces) {
  std::string text;
  bool follows_space = false;
  for (const std::string_view piece : pieces) {
    if (piece == " " || piece == "\n" || piece.starts_with("//")) {
      follows_space = !text.empty();
      continue;
    }
    if (follows_space && WouldJoin(text.back(), piece[0])) text += ' ';
    if (piece == "}" && text.back() == ',') text.pop_back();
    text += piece;
    follows_space = false;
  }
  return text + '\n';
}

}  // namespace

std::vector<std::string> RestoreNames(std::span<const HostName> names, std::string& code) {
  std::map<std::string_view, std::string_view> printed_names;  // By the wanted name.
  for (const auto& [printed, wanted] : names) {
    if (printed != wanted && IsIdentifier(wanted) && !IsKeyword(wanted))
      printed_names[wanted] = printed;
  }

  std::map<std::string_view, std::string_view> changes;
  if (!printed_names.empty()) {
    const std::vector<std::string_view> pieces = Split(code);
    for (const size_t at : FindNames(pieces)) {
      const bool is_member = at != 0 && (pieces[at - 1] == "." || pieces[at + 1] == ":");
      if (!is_member) printed_names.erase(pieces[at]);
    }
    for (const auto& [wanted, printed] : printed_names) changes[printed] = wanted;
    std::string changed;
    for (const std::string_view piece : pieces) {
      changed += changes.contains(piece) ? changes[piece] : piece;
    }
    code = std::move(changed);
  }

  std::vector<std::string> results;
  for (const auto& [printed, wanted] : names) {
    results.emplace_back(changes.contains(printed) ? wanted : printed);
  }
  return results;
}

std::string Minify(std::string_view code, std::span<const std::string> kept_names) {
  std::vector<std::string_view> pieces = Split(code);
  const std::set<std::string_view> kept(kept_names.begin(), kept_names.end());
  const auto is_fixed = [&](std::string_view word) {
    const bool is_wgsls = ReservationOf(word) != Reservation::kFree && !word.starts_with("rf_");
    return is_wgsls || IsSwizzle(word) || kept.contains(word);
  };

  struct Word {
    std::vector<size_t> uses;
    std::string short_name;
  };
  std::map<std::string_view, Word> words;
  for (const size_t at : FindNames(pieces)) words[pieces[at]].uses.push_back(at);
  std::vector<Word*> by_use;
  for (auto& [text, word] : words) {
    if (!is_fixed(text)) by_use.push_back(&word);
  }
  Sort(by_use, [](const Word* a, const Word* b) {
    return std::pair(b->uses.size(), a->uses[0]) < std::pair(a->uses.size(), b->uses[0]);
  });

  size_t next = 0;
  for (Word* word : by_use) {
    word->short_name = ShortName(next++);
    while (is_fixed(word->short_name)) word->short_name = ShortName(next++);
    for (const size_t at : word->uses) pieces[at] = word->short_name;
  }
  return JoinTightly(pieces);
}

}  // namespace refract::wgsl_writer
