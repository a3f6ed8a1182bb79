#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Gives each entry point a block for every argument buffer in which AssignSlots has put resources.
// The block's struct is what the host sees: 64 bits for each resource. It ends with the last one
// that the entry point uses.
//
//   Before:  entry compute @k {             After:  entry compute @k {
//              @image in block 1 at 16                @image in block 1 at 16
//            }                                        $k_group1 in block 1
//                                                   }
void LayOutBindGroups(ir::Module& module);
inline constexpr ir::Pass kLayOutBindGroups = {
    .name = "lay_out_bind_groups", .run = LayOutBindGroups, .needs_no = ir::kUnplacedArguments};

}  // namespace refract::msl
