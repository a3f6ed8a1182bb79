// The builtin functions. Most are one op, and come straight from the op table.
#pragma once

#include <string_view>
#include <vector>

#include "frontend/wgsl/check/predeclared.h"

namespace refract::wgsl {

// The result's `check` is null if there is no such builtin.
Builtin FindBuiltin(std::string_view name);
std::vector<std::string_view> BuiltinNames();

}  // namespace refract::wgsl
