#pragma once

#include "ir/module.h"

namespace refract::c_family {

// Drivers lay out workgroup memory themselves, and ignore an alignment beyond that of their widest
// type. Where the program could tell, such a variable gets spare room and is aligned at run time.
//
//   Before:  global @tile: ptr<workgroup, array<u8, 8>> align 256
//
//   After:   global @tile: ptr<workgroup, array<u8, 264>>
//
// Guarantees: if the module turns a pointer into a number, no workgroup variable asks for more than
//             kBufferAlignment.
void AlignWorkgroupVariables(ir::Module& module);

}  // namespace refract::c_family
