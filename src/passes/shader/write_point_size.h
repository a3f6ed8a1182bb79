#pragma once

#include "ir/pass.h"

namespace refract::passes {

// WebGPU's points are one pixel wide. Vulkan and Metal leave a point's size undefined unless the
// vertex stage writes one.
//
//   Before:  func @main() {           After:  func @main() {
//                                               store @point_size, 1.0f
//
// Guarantees: every vertex entry point writes a point size. One that already did is unchanged.
void WritePointSize(ir::Module& module);
inline constexpr ir::Pass kWritePointSize = {
    .name = "write_point_size", .run = WritePointSize, .needs_no = ir::kDescribedInterface};

}  // namespace refract::passes
