#pragma once

#include "runtime/webgpu/context.h"

namespace refract::runtime::webgpu {

void Draw(const Context& context, const Drawing& drawing);

}  // namespace refract::runtime::webgpu
