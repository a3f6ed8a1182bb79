#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace refract::runtime::vulkan {

// Some mobile drivers mishandle a module with several entry points, and the others read all of it
// again for each pipeline. This gives the module without its other entry points, and without the
// functions and variables that only they use.
//
// `module` is SPIR-V that Refract wrote. Throws a DriverError if it is cut short or lacks that
// name.
std::vector<uint32_t> KeepOneEntryPoint(std::span<const uint32_t> module, std::string_view name);

}  // namespace refract::runtime::vulkan
