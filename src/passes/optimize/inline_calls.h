#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Replaces a call of a short function by a copy of its body, so that later passes can use the
// arguments that are constants.
//
//   Before:  %area: f32 = call @square, %side
//
//   After:   %area: f32 = mul %side, %side
//
// Guarantees: a function that returns early, implements a builtin or has `never_inline` is still
//             called, and so is any function that a loop's continuing block calls.
void InlineCalls(ir::Module& module);
inline constexpr ir::Pass kInlineCalls = {
    .name = "inline_calls", .run = InlineCalls, .adds = ir::kUnpruned | ir::kIndexedConstants};

}  // namespace refract::passes
