#pragma once

#include "runtime/device.h"
#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

void Draw(Context& context, const Drawing& drawing);

}  // namespace refract::runtime::vulkan
