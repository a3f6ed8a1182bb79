#pragma once

// `print` and `assert`, which exist only after `enable refract_debug;`. Each call becomes a call of
// an empty function of its own, which passes/debug/instrument.h describes and replaces.

#include <string_view>

#include "frontend/wgsl/check/context.h"
#include "frontend/wgsl/check/operand.h"

namespace refract::wgsl {

inline bool IsDebugBuiltin(std::string_view name) { return name == "print" || name == "assert"; }

Operand CheckDebugBuiltin(Context& context, const Call& call);

}  // namespace refract::wgsl
