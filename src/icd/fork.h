// A child that is forked after the device was opened has neither our worker nor the Vulkan driver's
// threads, and shares a GPU's state with its parent. It can ask questions and tidy up, and nothing
// else.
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
