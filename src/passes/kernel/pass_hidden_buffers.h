#pragma once

#include "ir/module.h"

namespace refract::passes {

// A buffer that a kernel needs and its source does not name starts as a global with a role. Here it
// becomes a last parameter of each function that uses it, or calls one that does, so that back ends
// treat it like any other buffer.
//
//   Before:  func @count() { atomic_add @printf_buffer, 1u }
//            func @main() { call @count }
//
//   After:   func @count(%printf_buffer: ptr<storage, u32>) { atomic_add %printf_buffer, 1u }
//            func @main(%printf_buffer: ptr<storage, u32>) { call @count, %printf_buffer }
//
// Requires:   the module is pruned; no constant holds the address of such a global.
// Guarantees: no global has a role; the new parameters are in order of role, and each kernel's are
//             among its hidden parameters.
void PassHiddenBuffers(ir::Module& module);

}  // namespace refract::passes
