#pragma once

#include "ir/pass.h"

namespace refract::kernels {

// Puts a kernel's remaining parameters, and the hidden variables that it reaches, in the push
// constants. Those that do not fit go in a storage buffer. In WGSL, HLSL and GLSL, all go in one
// uniform buffer. The kernel starts by reading them.
//
//   Before:  func @k(%x: f32) {
//
//   After:   global @k_arguments: ptr<immediate, $k_arguments, read>
//            func @k() {
//              %1: ptr<immediate, f32, read> = access @k_arguments, 0u
//              %x: f32 = load %1
void LayOutArguments(ir::Module& module, const Options& options);
inline constexpr ir::Pass kLayOutArguments = {.name = "lay_out_kernel_arguments",
                                              .run = LayOutArguments,
                                              .needs_no = ir::kRawPointers | ir::kLaunchQueries,
                                              .clears = ir::kKernelParameters,
                                              .adds = ir::kBufferCopies};

}  // namespace refract::kernels
