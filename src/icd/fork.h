// A child process that is forked after the device was opened has neither our worker thread nor the
// Vulkan driver's threads, and it shares the GPU's state with its parent. So it may only make
// queries and release objects.
#pragma once

#include <string_view>

namespace refract::icd {

// Call it as soon as the device is open.
void WatchForForks();

bool IsForkedChild();

// For a forked child. Gives true if that call should run, and false if it should succeed without
// doing anything. Fails if it needs the device.
bool RunsInForkedChild(std::string_view call);

}  // namespace refract::icd
