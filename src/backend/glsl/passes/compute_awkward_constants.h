#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// GLSL's constructors take every element, even of a long array of zeros. And its constant
// expressions cannot give an infinity or a NaN, which a global's initializer might need. So we
// store such an array or struct part by part, with a loop for the zeros.
//
//   Before:  %counts: ptr<function, array<u32, 256>> = var array<u32, 256>()
//
//   After:   %counts: ptr<function, array<u32, 256>> = var
//            <for each %i below 256> { store (access %counts, %i), 0u }
//
// The entry point does the same for a private global, before anything else.
void ComputeAwkwardConstants(ir::Module& module);
inline constexpr ir::Pass kComputeAwkwardConstants = {.name = "compute_awkward_constants",
                                                      .run = ComputeAwkwardConstants};

}  // namespace refract::glsl
