#pragma once

#include <volk.h>

#include "runtime/texture.h"

namespace refract::runtime::vulkan {

VkFormat FormatOf(const TextureDescription& texture);

}  // namespace refract::runtime::vulkan
