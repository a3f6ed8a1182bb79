// What we ask of Khronos's SPIRV-Tools. `code` is a module's words, as Output::code has them.
#pragma once

#include <string>
#include <string_view>

#include "refract/options.h"

namespace refract::spirv {

// If this build left SPIRV-Tools out, a message that says so; the functions below then refuse.
std::string_view MissingTools();

std::string Disassemble(std::string_view code);

// The validator's complaint, or nothing if the module suits that version of Vulkan.
std::string Validate(std::string_view code, VulkanVersion vulkan);

}  // namespace refract::spirv
