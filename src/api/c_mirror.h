#pragma once

#include <memory_resource>
#include <new>

#include "refract/compiler.h"
#include "refract/pipeline.h"
#include "refract/refract_pipeline.h"

namespace refract {

// Builds the C form of a result, except for its `messages`. It points into `result` and `memory`.
refract_result MirrorInC(const Result& result, std::pmr::monotonic_buffer_resource& memory);
// Does the same for a layout, except for its `json`.
refract_pipeline_layout MirrorInC(const PipelineLayout& layout,
                                  std::pmr::monotonic_buffer_resource& memory);

// Returns the reflection that a result was mirrored from, or null for a null result.
const Reflection* ReflectionBehind(const refract_result* result);

template <typename Make>
auto NullIfOutOfMemory(Make make) -> decltype(make()) {
  try {
    return make();
  } catch (const std::bad_alloc&) {
    return {};
  }
}

}  // namespace refract
