#pragma once

#include <cstdint>
#include <set>

#include "ir/module.h"

namespace refract::glsl {

// Hands out the free numbers in one of OpenGL's tables of binding points or units.
//
// The two stages of a draw share each table, but are compiled separately. So a fragment stage takes
// even numbers, and a vertex stage takes odd ones.
class SlotTable {
 public:
  // The numbers that the entry point's arguments already have are not free.
  SlotTable(const ir::EntryPoint& entry, Slot::Kind kind)
      : next_(entry.stage == Stage::kVertex ? 1 : 0),
        step_(entry.stage == Stage::kCompute ? 1 : 2) {
    for (const ir::Argument& argument : entry.arguments) {
      if (argument.slot.kind == kind) taken_.insert(argument.slot.index);
    }
  }

  uint32_t Take() {
    while (!taken_.insert(next_).second) next_ += step_;
    return next_;
  }

 private:
  uint32_t next_;
  uint32_t step_;
  std::set<uint32_t> taken_;
};

}  // namespace refract::glsl
