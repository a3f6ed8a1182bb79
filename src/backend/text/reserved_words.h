// The names that a target keeps for itself.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "base/word_index.h"

namespace refract::text {

// How a target reserves a name.
enum class Reservation : uint8_t {
  kFree,
  kLibrary,  // The standard library declares it, so only a struct's member may use it.
  kKeyword,  // A keyword, a macro or a type.
  kPrefix,   // It starts with a reserved prefix, so adding a suffix does not help.
};

// Looks up the names that both targets reserve: C's keywords and macros, the numeric types, and our
// helpers' prefix "rf_".
Reservation CommonReservation(std::string_view name);
// Looks up the further names that one target reserves.
using Reservations = Reservation (*)(std::string_view name);
// Whether the text has the form of a name in one target.
using IdentifierRule = bool (*)(std::string_view text);

// The words of a text, indexed at compile time. A space follows each word.
template <const std::string_view& kText>
class WordSet {
 public:
  static bool Has(std::string_view word) { return kIndex.Find(word).has_value(); }
  static bool HasPrefixOf(std::string_view name) {
    for (uint64_t rest = kLengthsByInitial[Initial(name)]; rest != 0; rest &= rest - 1) {
      if (Has(name.substr(0, std::countr_zero(rest)))) return true;
    }
    return false;
  }

 private:
  static constexpr size_t Initial(std::string_view word) { return word.front() & 0x7F; }

  static constexpr auto kWords = [] {
    std::array<std::string_view, std::count(kText.begin(), kText.end(), ' ')> words;
    size_t start = 0;
    for (std::string_view& word : words) {
      word = kText.substr(start, kText.find(' ', start) - start);
      start += word.size() + 1;
    }
    return words;
  }();
  static constexpr WordIndex<kWords.size()> kIndex{kWords};
  // For each first letter, a bit for the length of each word that starts with it.
  static constexpr auto kLengthsByInitial = [] {
    std::array<uint64_t, 128> lengths{};
    for (const std::string_view word : kWords) lengths[Initial(word)] |= uint64_t{1} << word.size();
    return lengths;
  }();
};

// Looks a name up in three such texts.
template <const std::string_view& kPrefixes, const std::string_view& kKeywords,
          const std::string_view& kLibrary>
Reservation ReservationAmong(std::string_view name) {
  if (WordSet<kPrefixes>::HasPrefixOf(name)) return Reservation::kPrefix;
  if (WordSet<kKeywords>::Has(name)) return Reservation::kKeyword;
  return WordSet<kLibrary>::Has(name) ? Reservation::kLibrary : Reservation::kFree;
}

}  // namespace refract::text
