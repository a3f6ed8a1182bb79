#pragma once

#include "backend/common/interface.h"
#include "backend/text/passes/pass_array_lengths.h"

namespace refract::text {

// What legalizing a module tells the printer.
struct Plan {
  Interface interface;
  BufferSizes buffer_sizes;
};

// Records in the reflection the slot of an entry point's parameter, which is either one of the
// source's or a buffer's size.
void ReflectSlot(Plan& plan, const ir::Module& module, size_t entry_point, ir::InstId parameter,
                 Slot slot);

}  // namespace refract::text
