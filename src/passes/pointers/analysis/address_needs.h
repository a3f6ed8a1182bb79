// Decides which kernels can reach their buffers through descriptors.
//
// A descriptor gives a kernel the bytes of a buffer but not its address. A pointer into the buffer
// is therefore a root and an offset, which are meaningful in one launch only. They behave like a
// real address unless the kernel does one of three things:
//
//   - It follows a pointer that it did not make, such as one that an earlier launch left in memory.
//   - It lets an address escape, by storing it in a buffer or by turning it into a number.
//   - It compares pointers into two buffers, which the host may have made overlap.
#pragma once

#include "passes/pointers/analysis/points_to.h"
#include "passes/pointers/resolve_pointers.h"

namespace refract::passes::pointers {

AddressNeeds FindAddressNeeds(const Module& module, PlainTypes& plain, RawPointers& raw,
                              const PointsTo& points_to);

}  // namespace refract::passes::pointers
