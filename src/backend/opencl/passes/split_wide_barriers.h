#pragma once

#include "ir/module.h"

namespace refract::opencl {

// A barrier with a scope needs OpenCL C 2.0, and a device that has the scope. So fences on either
// side of a plain barrier provide it.
//
//   Before:  barrier storage_memory device_scope      After:  fence storage_memory device_scope
//                                                             barrier storage_memory
//                                                             fence storage_memory device_scope
//
// Guarantees: only fences have a scope flag.
void SplitWideBarriers(ir::Module& module);

}  // namespace refract::opencl
