#pragma once

#include <string>

#include "runtime/webgpu/context.h"

namespace refract::runtime::webgpu {

// Returns the compiler's WGSL as wgpu takes it. wgpu has subgroups, immediate data and the
// primitive index under names of its own. Throws Unsupported, with a name, for what it lacks.
std::string AdaptToWgpu(const Context& context, std::string code);

}  // namespace refract::runtime::webgpu
