#pragma once

#include <cstddef>
#include <functional>

namespace refract::platform {

// Only the pages that are touched take memory.
inline constexpr size_t kLargeStackBytes = size_t{256} << 20;

// Calls `work` on this thread, but on a new stack of kLargeStackBytes, so the size of the thread's
// own stack does not matter. An exception from `work` is rethrown to the caller.
void RunOnLargeStack(const std::function<void()>& work);

}  // namespace refract::platform
