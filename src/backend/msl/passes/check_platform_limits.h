#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Refuses an entry point that is valid MSL, but that some GPU of the system in the options cannot
// run. Such a device would otherwise refuse it only when the host makes a pipeline. It changes
// nothing in the module, and checks nothing if the options name no system.
void CheckPlatformLimits(ir::Module& module, const Options& options);
inline constexpr ir::Pass kCheckPlatformLimits = {.name = "check_platform_limits",
                                                  .run = CheckPlatformLimits,
                                                  .needs_no = ir::kUnplacedArguments};

}  // namespace refract::msl
