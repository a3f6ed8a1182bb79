#pragma once

#include <cstdint>

#include "ir/module.h"
#include "refract/reflection.h"

namespace refract::spirv {

// A private variable with an initializer is filled again for each invocation, and drivers are slow
// to compile a large one. So large tables become the members of one buffer, which the host fills.
//
//   Before:  %x: ptr<private, u32> = access @table, %i
//
//   After:   %table: ptr<storage, array<u32, 1024>, read> = access @constant_data, 0u
//            %x: ptr<storage, u32, read> = access %table, %i
//
// Requires:   ResolvePointers has given those tables a role, and types that suit a buffer.
// Guarantees: the buffer is at `binding`; the reflection has its bytes, and a hidden argument for
//             each kernel that reads it.
void GatherConstantTables(ir::Module& module, uint32_t binding, Reflection& reflection);

}  // namespace refract::spirv
