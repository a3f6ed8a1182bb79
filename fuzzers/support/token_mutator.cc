#include "support/token_mutator.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <random>
#include <utility>
#include <vector>

#include "base/ascii.h"

namespace refract::fuzz {
namespace {

enum Kind : uint8_t { kWord, kCallee, kNumber, kOperator, kGroup, kStatement, kKindCount };

// Parts of one text, by kind.
using Pieces = std::array<std::vector<std::string_view>, kKindCount>;

// clang-format off
constexpr auto kEdgeNumbers = std::to_array<std::string_view>({
    "0", "1", "2", "3", "4", "5", "7", "16", "31", "32", "33", "64", "255", "256", "1024", "65535",
    "65536", "100000000", "0x40000000", "2147483647", "0x80000000", "4294967295", "0u", "1u", "-1",
    "0x7fffffffffffffff", "0.0", "0.5", "1e38", "1e-45", "1e308", "65504.0"});
constexpr auto kOperators = std::to_array<std::string_view>({
    "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "<", "<=", "==", "!=", "&&", "||",
    "=", "+=", "/=", "%=", "<<=", "!", "~"});
// clang-format on

bool IsOperatorCharacter(char c) {
  return std::string_view("+-*/%&|^<>=!~").find(c) != std::string_view::npos;
}

template <typename Predicate>
std::string_view RunAt(std::string_view text, size_t begin, Predicate belongs) {
  size_t end = begin + 1;
  while (end < text.size() && belongs(text[end])) ++end;
  return text.substr(begin, end - begin);
}

Pieces Split(std::string_view text) {
  struct Bracket {
    size_t position;
    size_t statement_start;  // Where the statement around the bracket starts.
  };
  Pieces pieces;
  std::vector<Bracket> open;
  size_t statement_start = 0;
  for (size_t at = 0; at < text.size();) {
    const char c = text[at];
    std::string_view token = text.substr(at, 1);
    if (IsDigit(c)) {
      token = RunAt(text, at, [](char next) { return IsWordCharacter(next) || next == '.'; });
      pieces[kNumber].push_back(token);
    } else if (IsWordCharacter(c)) {
      token = RunAt(text, at, IsWordCharacter);
      pieces[text.substr(at + token.size()).starts_with('(') ? kCallee : kWord].push_back(token);
    } else if (IsOperatorCharacter(c)) {
      token = RunAt(text, at, IsOperatorCharacter);
      pieces[kOperator].push_back(token);
    } else if (c == '(' || c == '[' || c == '{') {
      open.push_back({at, statement_start});
      statement_start = at + 1;
    } else if ((c == ')' || c == ']' || c == '}') && !open.empty()) {
      const size_t inside = open.back().position + 1;
      if (c != '}') pieces[kGroup].push_back(text.substr(inside, at - inside));
      statement_start = open.back().statement_start;
      open.pop_back();
    }
    at += token.size();
    if (c == ';' || c == '}') {
      pieces[kStatement].push_back(text.substr(statement_start, at - statement_start));
      statement_start = at;
    }
  }
  return pieces;
}

// Pieces that follow the same character can often replace each other, as types do after ':'.
char CharacterBefore(std::string_view text, std::string_view piece) {
  const size_t at = text.substr(0, piece.data() - text.data()).find_last_not_of(" \n");
  return at == std::string_view::npos ? ';' : text[at];
}

std::string ReplaceEvery(std::string_view text, const std::vector<std::string_view>& pieces,
                         std::string_view victim, std::string_view replacement) {
  std::string result(text);
  for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
    if (*piece == victim) result.replace(piece->data() - text.data(), piece->size(), replacement);
  }
  return result;
}

}  // namespace

std::string MutateTokens(std::string_view text, unsigned seed) {
  constexpr size_t kMostRemembered = 256;
  static std::map<std::pair<Kind, char>, std::vector<std::string>> memory;
  std::minstd_rand random(seed);
  const auto one_in = [&](unsigned odds) { return random() % odds == 0; };
  const auto any_of = [&](auto& items) -> auto& { return items[random() % items.size()]; };

  const Pieces pieces = Split(text);
  const Kind kind = one_in(4) ? kStatement : static_cast<Kind>(random() % kKindCount);
  if (pieces[kind].empty()) return std::string(text);
  const std::string_view victim = any_of(pieces[kind]);
  std::vector<std::string>& remembered = memory[{kind, CharacterBefore(text, victim)}];
  if (std::ranges::count(remembered, victim) == 0) {
    (remembered.size() < kMostRemembered ? remembered.emplace_back() : any_of(remembered)) = victim;
  }

  std::string replacement(any_of(pieces[kind]));
  if (kind == kNumber && !one_in(3)) {
    replacement = any_of(kEdgeNumbers);
  } else if (kind == kOperator) {
    replacement = any_of(kOperators);
  } else if (one_in(2)) {
    replacement = any_of(remembered);
  } else if (kind == kStatement && one_in(3)) {
    replacement.clear();
  } else if (kind == kWord && one_in(4) && !pieces[kGroup].empty()) {
    replacement = any_of(pieces[kGroup]);
  }
  // Some changes, such as that of a type, keep the program valid only if they are made everywhere.
  if (kind <= kNumber && one_in(2)) return ReplaceEvery(text, pieces[kind], victim, replacement);
  const bool inserts = kind == kStatement && !replacement.empty() && !one_in(4);
  return std::string(text).replace(victim.data() - text.data(), inserts ? 0 : victim.size(),
                                   replacement);
}

}  // namespace refract::fuzz
