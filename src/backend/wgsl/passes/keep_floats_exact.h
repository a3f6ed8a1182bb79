#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// WGSL lets a driver reorder float arithmetic, and has no `precise`. OpenCL C forbids that, and the
// accuracy of its library depends on it. So each precise result goes through a `select` whose
// condition the driver cannot predict.
//
//   Before:  %sum: f32 = add precise %a, %b        After:  %1: f32 = add precise %a, %b
//                                                          %sum: f32 = call @exact_f32, %1
void KeepFloatsExact(ir::Module& module);
inline constexpr ir::Pass kKeepFloatsExact = {.name = "keep_floats_exact",
                                              .run = KeepFloatsExact,
                                              .needs_no = ir::kWideVectors,
                                              .skips_shaders = true};

}  // namespace refract::wgsl_writer
