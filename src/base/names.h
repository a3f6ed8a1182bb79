#pragma once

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
  bool IsOwn(Name name) const { return is_own_.Get(name); }
  // The text stays valid as long as this table. An absent name has empty text.
  std::string_view operator[](Name name) const { return name ? texts_[name.index()] : ""; }
  uint32_t size() const { return static_cast<uint32_t>(texts_.size()); }

 private:
  Name Intern(std::string_view text, bool is_own);
  std::string_view Store(std::string_view text);

  std::vector<std::string_view> texts_;
  std::vector<std::vector<char>> chunks_;  // A chunk never reallocates, so views stay valid.
  InternTable table_;
  IdMap<Name, bool> is_own_;
};

}  // namespace refract
