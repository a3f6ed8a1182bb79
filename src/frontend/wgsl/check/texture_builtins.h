#pragma once

#include <span>
#include <string_view>

#include "frontend/wgsl/check/predeclared.h"

namespace refract::wgsl {

// The result's `check` is null if there is no such builtin.
Builtin FindTextureBuiltin(std::string_view name);
std::span<const std::string_view> TextureBuiltinNames();

}  // namespace refract::wgsl
