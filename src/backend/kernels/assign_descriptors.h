#pragma once

#include "ir/pass.h"

namespace refract::kernels {

// Decides where a Vulkan host puts each resource. Kernels for WGSL, HLSL and GLSL start from the
// same places. WGSL's group and binding become the set and the
// binding, unless the options remap them. A kernel's buffer or image is bound at its own index, and
// the size of its local memory is a specialization constant. docs/vulkan-kernels.md has the rules.
//
//   Before:  entry compute @k {        After:  entry compute @k {
//              %count                            %count
//              %out                              %out in descriptor 1
//              %scratch                          %scratch in specialization 3
//
// A kernel's values get no slot yet, because later passes add more: see lay_out_arguments.h.
void AssignDescriptors(ir::Module& module, const Options& options);
inline constexpr ir::Pass kAssignDescriptors = {
    .name = "assign_descriptors", .run = AssignDescriptors, .clears = ir::kUnplacedArguments};

// Returns the first binding after those of the kernel's parameters, hidden ones included.
uint32_t BindingAfterParameters(const ir::EntryPoint& kernel);

}  // namespace refract::kernels
