#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// NVIDIA's driver refuses constants that point at each other, or at themselves, in a cycle. So this
// pass stores each such address as an integer code, made of a table's number and an offset.
// Wherever the program gets a `constant` pointer from memory, an aggregate or an integer, a call
// decodes it.
//
//   Before:  global @ring: ptr<constant, $Node> = $Node(@ring)
//            %next: ptr<constant, $Node> = load %1
//
//   After:   global @ring: ptr<constant, $ring_words> = (the words of the code for table 0)
//            %next: ptr<constant, $Node> = call @decode_address, (load %1)
//
// Guarantees: a module without a cycle stays as it is.
void BreakConstantCycles(ir::Module& module);
inline constexpr ir::Pass kBreakConstantCycles = {
    .name = "break_constant_cycles", .run = BreakConstantCycles, .needs_no = ir::kGenericPointers};

}  // namespace refract::opencl
