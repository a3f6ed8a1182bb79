// The parts of reflection that say what the source declares, and that no back end touches.
#pragma once

#include <vector>

#include "frontend/parsed_program.h"

namespace refract {

// Call this before the overrides are given their values.
std::vector<Override> DescribeOverrides(const ir::Module& module);

// Returns a reflection with only the overrides, and each entry point's name and stage.
Reflection Outline(const ir::Module& module);

// Adds the kernels' declarations to the entry points that have their names.
void DescribeKernels(std::vector<KernelDeclaration> kernels, Reflection& reflection);

}  // namespace refract
