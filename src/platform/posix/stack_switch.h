// The part of RunOnLargeStack that each system has its own way to do.
#pragma once

#include <functional>
#include <span>

namespace refract::platform {

// Calls `work`, which must not throw, on this thread with `stack` as its stack. The stack is whole
// pages that nothing has touched yet.
void CallOnStack(std::span<char> stack, const std::function<void()>& work);

}  // namespace refract::platform
