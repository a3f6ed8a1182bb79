// Gives the source's names to the things that we print, and changes only those that would clash.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "backend/text/reserved_words.h"
#include "base/id.h"
#include "base/names.h"

namespace refract::text {

// Nested scopes in which no name ever shadows another. An initializer therefore cannot refer by
// accident to the variable that it declares, and an expression means the same wherever it is
// printed.
class NameScope {
 public:
  // Without `is_identifier`, C's rules and reserved words apply too.
  NameScope(Names& names, Reservations reservations, IdentifierRule is_identifier = nullptr)
      : names_(names),
        reservations_(reservations),
        is_identifier_(is_identifier),
        entries_(names.size()) {}

  // Each of these returns a legal name that is not in use, as close to `wanted` as possible. If
  // that is one of our own names (see Names::InternOwn), it gets the prefix "rf_", unless it is a
  // member's.
  std::string_view Claim(Name wanted, std::string_view if_unnamed);
  std::string_view Claim(std::string_view wanted) { return Claim(names_.Intern(wanted), {}); }
  std::string_view ClaimOwn(std::string_view wanted) { return Claim(names_.InternOwn(wanted), {}); }
  std::string_view ClaimForMember(Name wanted, std::string_view if_unnamed);

  // Whether the name was ever claimed for something, not counting defaults for unnamed things.
  bool HasGiven(Name name) const { return entries_.Get(name).was_given; }

  // When it goes out of scope, releases the names that were claimed since it was made.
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
    // The name as a legal identifier, and whether the target reserves that. Filled in on first use.
    Name identifier;
    Reservation reservation = Reservation::kFree;
    bool taken = false;
    bool was_given = false;
    uint32_t last_suffix = 0;
  };
  struct Claimed {
    Name name, stem;
    uint32_t previous_suffix;
  };

  std::string_view Claim(Name wanted, std::string_view if_unnamed, Reservation tolerated);
  Name MakeLegal(Name name, Reservation tolerated);
  Name Mend(std::string text);
  Name Take(Name stem);
  void ReleaseTo(size_t depth);

  Names& names_;
  Reservations reservations_;
  IdentifierRule is_identifier_;
  IdMap<Name, Entry> entries_;
  std::vector<Claimed> claims_;
};

}  // namespace refract::text
