#pragma once

#include <cstddef>
#include <functional>

namespace refract::platform {

// Only the pages that are touched take memory.
inline constexpr size_t kLargeStackBytes = size_t{256} << 20;

// Calls `work` on this thread, but on a stack of its own, whatever the thread's may be. An
// exception is thrown again here.
void RunOnLargeStack(const std::function<void()>& work);

}  // namespace refract::platform
