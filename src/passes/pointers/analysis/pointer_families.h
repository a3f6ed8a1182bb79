// Finds the pointers of one function that were moved from the same pointer.
//
// Here `p` and `end` each have two possible roots, yet they always have the same one:
//
//   global int* p = flag ? a : b;
//   for (global int* end = p + n; p < end; ++p) ...
//
// PointsTo cannot tell, since it ignores the order of instructions.
#pragma once

#include <cstdint>

#include "base/id.h"
#include "passes/pointers/analysis/raw_pointers.h"

namespace refract::passes::pointers {

class PointerFamilies {
 public:
  PointerFamilies(const Module& module, const RawPointers& raw, FunctionId id);

  // Whether the two have the same root wherever both are visible.
  bool AreRelated(Value one, Value other) const;

 private:
  using Family = uint32_t;  // 0 is none.

  Family FamilyOf(Value pointer);

  IdMap<InstId, Family> families_;  // For a pointer variable, that of what it holds.
  Family last_family_ = 0;
};

}  // namespace refract::passes::pointers
