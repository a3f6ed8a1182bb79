// Works out what goes in each slot of an entry point, so that a driver has only to put it there.
#pragma once

#include <vector>

#include "refract/reflection.h"
#include "runtime/device.h"

namespace refract::runtime {

struct FilledSlot {
  Slot slot;
  Argument value;
};

// The launch's arguments, then the hidden ones that follow from them, less those that have no slot.
// Values that share a block (Slot::Kind::kBlock) or the push constants come merged, as one run of
// Bytes at offset 0.
std::vector<FilledSlot> FillSlots(const EntryPoint& entry_point, const Launch& launch);

}  // namespace refract::runtime
