#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Refuses an entry point that is valid MSL, but that exceeds the limits of some GPU of
// Options::metal_platform. Otherwise the error would appear only when the host creates a pipeline
// on such a device. The pass changes nothing, and checks nothing if the options name no platform.
void CheckPlatformLimits(ir::Module& module, const Options& options);
inline constexpr ir::Pass kCheckPlatformLimits = {.name = "check_platform_limits",
                                                  .run = CheckPlatformLimits,
                                                  .needs_no = ir::kUnplacedArguments};

}  // namespace refract::msl
