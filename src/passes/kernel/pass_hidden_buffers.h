#pragma once

#include "ir/pass.h"

namespace refract::passes {

// A buffer that the compiler adds to a kernel, such as printf's, starts as a hidden variable.
// This pass makes it an extra parameter of each function that uses it, directly or through a call,
// so that back ends can treat it like any other buffer.
//
//   Before:  func @count() { atomic_add @printf_buffer, 1u }
//            func @main() { call @count }
//
//   After:   func @count(%printf_buffer: ptr<storage, u32>) { atomic_add %printf_buffer, 1u }
//            func @main(%printf_buffer: ptr<storage, u32>) { call @count, %printf_buffer }
//
// A private variable, which the code only loads whole, is passed by value in the same way.
//
// Requires:   no constant holds the address of such a global.
// Guarantees: no hidden variable remains; each new parameter of a kernel is a hidden argument.
void PassHiddenBuffers(ir::Module& module);
inline constexpr ir::Pass kPassHiddenBuffers = {.name = "pass_hidden_buffers",
                                                .run = PassHiddenBuffers,
                                                .needs_no = ir::kUnpruned,
                                                .clears = ir::kHiddenBuffers,
                                                .adds = ir::kKernelParameters};

}  // namespace refract::passes
