// Wraps Khronos's SPIRV-Tools. `code` is a module's words, as Write returns them.
#pragma once

#include <string>
#include <string_view>

#include "refract/options.h"

namespace refract::spirv {

// If this build has no SPIRV-Tools, returns a message that says so, and the functions below refuse.
// Otherwise returns "".
std::string_view MissingTools();
// Versions before 2023.4 cannot read a module that has subgroup matrices.
bool ToolsKnowMatrices();

std::string Disassemble(std::string_view code);

// Returns the validator's message, or "" if the module is valid for that version of Vulkan.
std::string Validate(std::string_view code, VulkanVersion vulkan);

}  // namespace refract::spirv
