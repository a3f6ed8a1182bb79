#pragma once

#include "ir/pass.h"

namespace refract::passes {

// On some targets every point is one pixel wide, and no shader says so. This pass removes the
// output for a point's size, and refuses a shader that may give another size than 1.
//
//   Before:  store @point_size, 1.0f        After:  (nothing)
void RequireUnitPoints(ir::Module& module);
inline constexpr ir::Pass kRequireUnitPoints = {
    .name = "require_unit_points", .run = RequireUnitPoints, .needs_no = ir::kPointerArguments};

}  // namespace refract::passes
