#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "runtime/device.h"

namespace refract::host {

// Repeats `work` for about half a second, and returns each repeat's time on the device in
// nanoseconds. `prepare` runs before each repeat, outside that time.
std::vector<uint64_t> TimeRepeats(runtime::Device& device, const std::function<void()>& prepare,
                                  const std::function<void()>& work);

}  // namespace refract::host
