#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/id.h"
#include "base/intern_table.h"

namespace refract {

// An interned string: two Names are equal if their texts are, and both or neither are our own.
using Name = Id<struct NameTag>;

class Names {
 public:
  Names() = default;
  Names(const Names& other);
  Names(Names&&) = default;
  Names& operator=(const Names&) = delete;
  Names& operator=(Names&&) = default;
  ~Names() = default;

  // Indices count up from 0, in the order of first appearance.
  Name Intern(std::string_view text) { return Intern(text, /*is_own=*/false); }
  // Names something that the compiler adds to a program. Text output gives such a name a prefix.
  Name InternOwn(std::string_view text) { return Intern(text, /*is_own=*/true); }
  bool IsOwn(Name name) const { return name && entries_[name].is_own; }
  // The text stays valid as long as this table. An absent name has empty text.
  std::string_view operator[](Name name) const { return name ? entries_[name].text : ""; }
  uint32_t size() const { return entries_.size(); }

 private:
  struct Entry {
    std::string_view text;
    uint64_t
        ending;  // The last 8 bytes as a number. For most names, it is all there is to compare.
    bool is_own;
  };

  Name Intern(std::string_view text, bool is_own);
  Name Add(Entry entry);

  Arena<Entry, Name> entries_;
  std::vector<std::vector<char>> chunks_;  // A chunk never reallocates, so views stay valid.
  size_t used_ = 0;                        // How much of the last chunk is in use.
  InternTable table_;
};

}  // namespace refract
