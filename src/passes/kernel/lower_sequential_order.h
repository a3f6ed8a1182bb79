#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Vulkan and many OpenCL devices have no sequentially consistent atomics, so we build them from
// weaker ones. We make every such atomic a read-modify-write, which always reads the result of the
// previous one on that address. With a fence on each side it also synchronizes with that previous
// one, and so all of them happen in one order.
//
//   Before:  %x: u32 = atomic_load sequential %p      After:  %x: u32 = atomic_or %p, 0u
//            atomic_store sequential %p, 1u                   %1: u32 = atomic_exchange %p, 1u
//
// A sequential fence also orders relaxed atomics. So if the module has such a fence, we rewrite
// every atomic, and add the fences that it lacks.
//
// Guarantees: no instruction has the flag `sequential`.
void LowerSequentialOrder(ir::Module& module);
inline constexpr ir::Pass kLowerSequentialOrder = {
    .name = "lower_sequential_order", .run = LowerSequentialOrder, .clears = ir::kSequentialOrder};

}  // namespace refract::passes
