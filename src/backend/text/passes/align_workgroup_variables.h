#pragma once

#include "ir/pass.h"

namespace refract::text {

// Drivers lay out workgroup memory themselves, and ignore an alignment larger than that of their
// widest type. If the program could observe the address, we give such a variable spare room and
// align it at run time.
//
//   Before:  global @tile: ptr<workgroup, array<u8, 8>> align 256
//
//   After:   global @tile: ptr<workgroup, array<u8, 264>>
//
// Guarantees: if the module turns a pointer into a number, no workgroup variable asks for more than
//             kBufferAlignment.
void AlignWorkgroupVariables(ir::Module& module);
inline constexpr ir::Pass kAlignWorkgroupVariables = {
    .name = "align_workgroup_variables",
    .run = AlignWorkgroupVariables,
    .needs_no = ir::kGenericPointers | ir::kZeroedMemory};

}  // namespace refract::text
