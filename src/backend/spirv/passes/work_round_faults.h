// Runs the pass of each row in vulkan_rows.h that is on for these options.
#pragma once

#include "ir/module.h"
#include "refract/options.h"

namespace refract::spirv {

// Runs the workarounds whose output later passes must still lower.
void WorkRoundEarly(ir::Module& module, const Options& options);

// Runs the workarounds that must also apply to the code that the other passes add.
void WorkRoundLate(ir::Module& module, const Options& options);

}  // namespace refract::spirv
