#pragma once

#include <memory_resource>

#include "refract/compiler.h"
#include "refract/refract.h"

namespace refract {

// Builds the C form of a result, except for its `messages`. It points into `result` and `memory`.
refract_result MirrorInC(const Result& result, std::pmr::monotonic_buffer_resource& memory);

}  // namespace refract
