#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// Every point in WebGPU is one pixel wide, and no shader says so. This pass removes the output for
// a point's size, and refuses a shader that may give another size than 1.
//
//   Before:  store @point_size, 1.0f        After:  (nothing)
void DropPointSize(ir::Module& module);
inline constexpr ir::Pass kDropPointSize = {
    .name = "drop_point_size", .run = DropPointSize, .needs_no = ir::kPointerArguments};

}  // namespace refract::wgsl_writer
