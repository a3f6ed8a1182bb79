// Barriers, fences and atomics, with their memory orders and scopes.
#pragma once

#include <optional>
#include <string_view>

#include "ir/builder.h"

namespace refract::opencl {

// Returns nothing, and emits nothing, if `name` is not such a function.
std::optional<ir::Value> EmitSynchronization(ir::Builder& builder, std::string_view name,
                                             ir::Values arguments);

}  // namespace refract::opencl
