#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// PoCL's scalar rint branches on a conversion to int. If its compiler knows that the argument is
// too large for an int, it drops the rest of the kernel. Such a number is an integer already, so we
// use it unchanged and pass 0 to rint.
//
//   Before:  %r: f32 = round_even %x
//
//   After:   %small: bool = lt (abs %x), 2^23
//            %r: f32 = select %small, (round_even (select %small, %x, 0.0f)), %x
void GuardLargeRint(ir::Module& module);
inline constexpr ir::Pass kGuardLargeRint = {
    .name = "guard_large_rint", .run = GuardLargeRint, .needs_no = ir::kForeignOps};

}  // namespace refract::opencl
