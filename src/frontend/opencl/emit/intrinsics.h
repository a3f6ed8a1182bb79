// The builtins that are ops of the IR: work-item functions, barriers, fences and atomics.
#pragma once

#include <optional>
#include <string_view>

#include "frontend/opencl/emit/launch_shape.h"
#include "ir/builder.h"

namespace refract::opencl {

// Returns nothing if `name` is not such a builtin, and an absent value if the builtin has no
// result. The caller casts the result to its C type.
std::optional<ir::Value> EmitIntrinsic(ir::Builder& builder, LaunchShape& launch,
                                       std::string_view name, ir::Values arguments);

}  // namespace refract::opencl
