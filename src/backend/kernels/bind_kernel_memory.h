#pragma once

#include "ir/pass.h"

namespace refract::kernels {

// A Vulkan shader has no parameters, so a kernel's buffers, local memory, images and samplers
// become globals, at the slots that AssignDescriptors chose. Only the parameters that are plain
// values remain.
//
//   Before:  func @k(%out: ptr<storage, f32>, %x: f32) {
//
//   After:   global @out: ptr<storage, array<f32>> binding 0 0 aliased
//            func @k(%x: f32) {
//              %out: ptr<storage, f32> = pointer_cast @out
//
// That cast is the only use of the global, which lets ResolveKernelPointers replace it.
void BindKernelMemory(ir::Module& module);
inline constexpr ir::Pass kBindKernelMemory = {.name = "bind_kernel_memory",
                                               .run = BindKernelMemory,
                                               .needs_no = ir::kUnplacedArguments,
                                               .clears = ir::kMemoryParameters,
                                               .adds = ir::kOverrides | ir::kRawPointers};

}  // namespace refract::kernels
