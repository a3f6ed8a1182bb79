#pragma once

#include "refract/options.h"
#include "runtime/device.h"

namespace refract::icd {

// OpenCL's fma must round once. Vulkan allows either once or twice and has no query for it, so we
// run a kernel that can tell. Gives true if Feature::kFusedFma is safe to add to those options.
bool FusesFma(runtime::Device& device, Options options);

}  // namespace refract::icd
