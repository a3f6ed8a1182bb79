#pragma once

#include <volk.h>

#include "runtime/draw_state.h"
#include "runtime/texture.h"

namespace refract::runtime::vulkan {

VkFormat FormatOf(const TextureDescription& texture);
VkFormat FormatOf(const VertexInput& input);

}  // namespace refract::runtime::vulkan
