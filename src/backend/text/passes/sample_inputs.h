#pragma once

#include <string_view>

#include "ir/module.h"

namespace refract::text {

// Vulkan gives a stage that runs for each sample the position of that sample, and only its bit of
// the mask. This computes both from the sample's index, in each entry point that has
// `sample_positions`. Reading the index is also what makes the target run the stage for each
// sample.
//
// `position_in_pixel` is the text of an intrinsic that takes the index; see polyfills.h. It is
// empty for a target whose position is already that of the sample.
void MoveInputsToSamples(ir::Module& module, std::string_view position_in_pixel);

}  // namespace refract::text
