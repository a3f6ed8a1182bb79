#pragma once

#include "ir/module.h"

namespace refract::passes {

// Vulkan has no sequential consistency, and many OpenCL devices have none. But if every atomic both
// reads and writes, then each reads from the one before it on that address. With a fence on either
// side it also synchronizes with that one, and so all of them happen in one order.
//
//   Before:  %x: u32 = atomic_load sequential %p      After:  %x: u32 = atomic_or %p, 0u
//            atomic_store sequential %p, 1u                   %1: u32 = atomic_exchange %p, 1u
//
// A sequential fence orders relaxed atomics too. So in a module that has one, every atomic is
// rewritten, and gets the fences that it lacks.
//
// Guarantees: no instruction has the flag `sequential`.
void LowerSequentialOrder(ir::Module& module);

}  // namespace refract::passes
