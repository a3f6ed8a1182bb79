#pragma once

#include "ir/pass.h"

namespace refract::kernels {

// A host of WebGPU, Direct3D or OpenGL must bind just the resources that the code declares, and
// with the access that it declares. So each argument gets the global that now has its binding, or
// loses its slot if there is none. A buffer that nothing writes becomes read-only.
//
//   Before:  global @in: ptr<storage, array<f32>> binding 0 0
//            entry compute @k {
//              _ in descriptor 0
//              _ in descriptor 1
//
//   After:   global @in: ptr<storage, array<f32>, read> binding 0 0
//            entry compute @k {
//              @in in descriptor 0
//              _
//
// Guarantees: the module is pruned.
void ConnectResources(ir::Module& module);
inline constexpr ir::Pass kConnectResources = {
    .name = "connect_resources",
    .run = ConnectResources,
    .needs_no = ir::kKernelParameters | ir::kRawPointers | ir::kPointerArguments | ir::kPointerLets,
    .adds = ir::kUnplacedArguments,
    .skips_shaders = true};

}  // namespace refract::kernels
