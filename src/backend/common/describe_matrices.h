// The parts of reflection that are about subgroup matrices. Both follow DescribeInterface's
// records.
#pragma once

#include "ir/module.h"
#include "refract/options.h"

namespace refract {

// Raises the minimum size of each buffer to that of the largest matrix that is kept in its
// runtime-sized array, as WebGPU does.
void MakeRoomForMatrices(ir::Module& module);

// Lists the configurations that each entry point needs. If any does need one, this requires the
// feature, or refuses the program if the target has no subgroup matrices.
void DescribeSubgroupMatrices(ir::Module& module, const Options& options);

}  // namespace refract
