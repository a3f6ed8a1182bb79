// Gives the source's names to the things that we print, and changes only those that would clash.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/id.h"
#include "base/names.h"

namespace refract::c_family {

// What a target has done with a name.
enum class Reservation : uint8_t {
  kFree,
  kLibrary,  // It is declared, so only a member may have it.
  kKeyword,  // Or a macro, or a type.
  kPrefix,   // Everything that starts as it does is reserved, so no suffix helps.
};
using Reservations = Reservation (*)(std::string_view name);

// What both targets reserve: C's keywords and macros, numeric types, and our helpers' "rf_".
Reservation CommonReservation(std::string_view name);

// The words of a text, sorted at compile time. A space follows each word.
template <const std::string_view& kText>
class WordSet {
 public:
  static bool Has(std::string_view word) {
    return std::binary_search(kWords.begin(), kWords.end(), word);
  }
  static bool HasPrefixOf(std::string_view name) {
    return std::any_of(kWords.begin(), kWords.end(),
                       [&](std::string_view word) { return name.starts_with(word); });
  }

 private:
  static constexpr auto kWords = [] {
    std::array<std::string_view, std::count(kText.begin(), kText.end(), ' ')> words;
    size_t start = 0;
    for (std::string_view& word : words) {
      word = kText.substr(start, kText.find(' ', start) - start);
      start += word.size() + 1;
    }
    std::sort(words.begin(), words.end());
    return words;
  }();
};

// Nested scopes in which no name hides another. So an initializer never reads the variable that it
// declares, and an expression means the same wherever it is printed.
class NameScope {
 public:
  NameScope(Names& names, Reservations reservations) : names_(names), reservations_(reservations) {}

  // Each gives a legal name that is not in use, as near to `wanted` as it can be.
  std::string_view Claim(Name wanted, std::string_view if_unnamed);
  std::string_view Claim(std::string_view wanted) { return Claim({}, wanted); }
  std::string_view ClaimForMember(Name wanted, std::string_view if_unnamed);

  // Releases the names that are claimed during its life.
  class Block {
   public:
    explicit Block(NameScope& scope) : scope_(scope), depth_(scope.claims_.size()) {}
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    ~Block() { scope_.ReleaseTo(depth_); }

   private:
    NameScope& scope_;
    size_t depth_;
  };

 private:
  struct Entry {
    Name legal;  // What a variable of this name is called, once that is known.
    uint32_t last_suffix = 0;
    bool taken = false;
  };
  struct Claimed {
    Name name, stem;
    uint32_t previous_suffix;
  };

  Name MakeLegal(Name name, Reservation tolerated);
  std::string_view Take(Name stem);
  void ReleaseTo(size_t depth);

  Names& names_;
  Reservations reservations_;
  IdMap<Name, Entry> entries_;
  std::vector<Claimed> claims_;
};

}  // namespace refract::c_family
