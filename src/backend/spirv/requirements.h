#pragma once

#include "backend/spirv/binary.h"
#include "ir/module.h"
#include "refract/reflection.h"

namespace refract::spirv {

// What a module needs of a Vulkan device, apart from its Features. Call it once `binary` is
// written.
VulkanRequirements DescribeRequirements(ir::Module& module, const Binary& binary);

}  // namespace refract::spirv
