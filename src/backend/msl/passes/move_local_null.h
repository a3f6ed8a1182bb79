#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Metal's null pointer is address 0, where the first threadgroup allocation can lie. So in a module
// that mentions a null local pointer, null is an address beyond all threadgroup memory instead.
//
//   Before:  %is_null: bool = eq %p, <null>
//
//   After:   %null: ptr<workgroup, i32> = integer_to_pointer 1073741824u64
//            %is_null: bool = eq %p, %null
//
// In memory and as an integer, a local pointer is xored with that address. Null is then still all
// zeros there, and alignments and differences stay as they are.
void MoveLocalNull(ir::Module& module);
inline constexpr ir::Pass kMoveLocalNull = {
    .name = "move_local_null", .run = MoveLocalNull, .needs_no = ir::kGenericPointers};

}  // namespace refract::msl
