#pragma once

#include "ir/module.h"

namespace refract::passes {

// WGSL promises that workgroup memory starts as zeros, and no target does. Each entry point begins
// by zeroing what it uses, with the invocations sharing each array, and then waits at a barrier.
//
// Requires:   workgroup sizes are known.
// Guarantees: no global is `zeroed`; atomics are written with atomic stores.
void ZeroWorkgroupMemory(ir::Module& module);

}  // namespace refract::passes
