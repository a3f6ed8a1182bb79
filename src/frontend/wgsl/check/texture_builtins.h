#pragma once

#include <span>
#include <string_view>

#include "frontend/wgsl/check/predeclared.h"

namespace refract::wgsl {

// Has no `check` if there is no such builtin.
Builtin FindTextureBuiltin(std::string_view name);
std::span<const std::string_view> TextureBuiltinNames();

}  // namespace refract::wgsl
