#pragma once

#include "ir/pass.h"

namespace refract::kernels {

// In OpenCL C a NaN differs from everything, and so is true as a condition. But wgpu, and DXC when
// it makes SPIR-V, take `!=` to be false for a NaN. Both get `==` right.
//
//   Before:  %c: bool = ne %x, %y        After:  %1: bool = eq %x, %y
//                                                %c: bool = not %1
void CompareFloatsByEquality(ir::Module& module);
inline constexpr ir::Pass kCompareFloatsByEquality = {
    .name = "compare_floats_by_equality", .run = CompareFloatsByEquality, .skips_shaders = true};

}  // namespace refract::kernels
