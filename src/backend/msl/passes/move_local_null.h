#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Metal's null pointer is address 0, which can also be the address of the first threadgroup
// allocation. So if a module mentions a null `local` pointer, this pass represents null by an
// address beyond all threadgroup memory.
//
//   Before:  %is_null: bool = eq %p, <null>
//
//   After:   %null: ptr<workgroup, i32> = integer_to_pointer 1073741824u64
//            %is_null: bool = eq %p, %null
//
// A local pointer is xored with that address when it is stored or converted to an integer, and
// again on the way back. The program therefore still sees null as all zeros, and alignments and
// differences between pointers do not change.
void MoveLocalNull(ir::Module& module);
inline constexpr ir::Pass kMoveLocalNull = {.name = "move_local_null",
                                            .run = MoveLocalNull,
                                            .needs_no = ir::kGenericPointers,
                                            .skips_shaders = true};

}  // namespace refract::msl
