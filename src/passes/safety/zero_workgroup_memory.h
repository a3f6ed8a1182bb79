#pragma once

#include "ir/module.h"

namespace refract::passes {

// WGSL promises that workgroup memory starts as zeros, but no target does. So each entry point
// begins by zeroing the variables that it uses, and then waits at a barrier. The invocations divide
// each array's elements among them.
//
// Requires:   workgroup sizes are known.
// Guarantees: no global is `zeroed`; atomics are written with atomic stores.
void ZeroWorkgroupMemory(ir::Module& module);

}  // namespace refract::passes
