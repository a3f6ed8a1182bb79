// Runs the pass of each row in vulkan_rows.h that is on for these options.
#pragma once

#include "ir/module.h"
#include "refract/options.h"
#include "refract/reflection.h"

namespace refract::spirv {

// The workarounds that leave ops or pointers which later passes must still lower.
void WorkRoundEarly(ir::Module& module, const Options& options);

// The workarounds that must also see what the other passes add.
void WorkRoundLate(ir::Module& module, const Options& options, Reflection& reflection);

}  // namespace refract::spirv
