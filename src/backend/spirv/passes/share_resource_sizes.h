#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// Each bounds check asks for the size of its buffer or texture, and a clamp also subtracts 1. A
// driver may work the size out from the descriptor, and Mesa does so again in every branch and on
// every trip of a loop. So an entry point computes each of those numbers once, as it starts.
//
//   Before:  %length: u32 = array_length @data     After:  func @main() {
//            %last: u32 = sub %length, 1u                    %length: u32 = array_length @data
//            %safe: u32 = min %i, %last                      store @last, (sub %length, 1u)
//                                                            ...
//                                                            %safe: u32 = min %i, (load @last)
//
// Guarantees: an entry point asks only about resources that it used before. The pass leaves alone
//             the elements of arrays of descriptors, which need not all be bound, and modules with
//             render stages, whose invocations are too short to gain.
void ShareResourceSizes(ir::Module& module);
inline constexpr ir::Pass kShareResourceSizes = {
    .name = "share_resource_sizes",
    .run = ShareResourceSizes,
    .needs_no = ir::kCheckedIndices | ir::kCheckedTexels | ir::kPointerArguments};

}  // namespace refract::spirv
