// With -cl-disjoint-buffers, the compiler marks the buffers that a kernel only reads as
// NonWritable. That is wrong if another argument overlaps one of them, so we run such a launch
// without the marks. The option is therefore safe for any program that this runtime runs.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/device.h"

namespace refract::runtime::vulkan {

// Whether two arguments share any bytes. A texture that lies in a buffer counts too.
bool BuffersOverlap(const Launch& launch);

// These take SPIR-V that Refract wrote.
bool HasReadOnlyMarks(std::span<const uint32_t> module);
std::vector<uint32_t> WithoutReadOnlyMarks(std::span<const uint32_t> module);

}  // namespace refract::runtime::vulkan
