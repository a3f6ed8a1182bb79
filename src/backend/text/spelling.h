// The row type of a text target's table of spellings.
#pragma once

#include <string_view>

#include "ir/op.h"
#include "ir/type.h"

namespace refract::text {

// How a target writes an op: as a function, as an operator or, for a built-in input, as whatever
// names that input. A row gives one spelling for all types, or one for floats and one for integers.
//
// A table lists only what means exactly the op. passes::ExpandOps expands an op that is absent or
// kLacking, and the writer must handle or refuse one that has no expansion.
struct Spelling {
  // `type` is the instruction's ir::SpellingType. Bools count as integers, and pointers as floats.
  std::string_view For(const ir::Type& type) const {
    return type.of_integers() || type.of_bools() ? integers : floats;
  }

  ir::Op op{};
  std::string_view floats;
  std::string_view integers = floats;
};

inline constexpr std::string_view kLacking;

}  // namespace refract::text
