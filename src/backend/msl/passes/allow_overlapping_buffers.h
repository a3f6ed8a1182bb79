#pragma once

#include "backend/text/type_plan.h"
#include "ir/module.h"

namespace refract::msl {

// OpenCL C lets a kernel's buffer arguments overlap, and Metal's compiler assumes that they do not.
// Where a kernel could tell, its arguments pass through an integer, which hides where they came
// from. If they point to different types, those may alias too.
//
//   Before:  store %a, 1i                  After:  %bits: u64 = pointer_to_integer %a
//                                                  %same: u64 = xor %bits, <an opaque zero>
//                                                  %p: ptr<storage, i32> = integer_to_pointer %same
//                                                  store %p, 1i
//
// With `uses_addresses`, even a single argument can overlap what a stored pointer points to.
//
// Requires: types are planned, so that these conversions are not taken for punning.
void AllowOverlappingBuffers(ir::Module& module, bool uses_addresses, text::TypePlan& plan);

}  // namespace refract::msl
