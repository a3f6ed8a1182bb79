#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// A GLSL shader has one entry point, so this refuses a module that has several.
void RequireOneEntryPoint(ir::Module& module);
inline constexpr ir::Pass kRequireOneEntryPoint = {"require_one_entry_point", RequireOneEntryPoint};

}  // namespace refract::glsl
