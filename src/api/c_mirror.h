#pragma once

#include <memory_resource>

#include "refract/compiler.h"
#include "refract/refract.h"

namespace refract {

// The result as C sees it, less its `messages`. It points into `result` and `memory`.
refract_result MirrorInC(const Result& result, std::pmr::monotonic_buffer_resource& memory);

}  // namespace refract
