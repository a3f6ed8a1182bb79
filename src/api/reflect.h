// Makes the public Reflection from a module's interface.
#pragma once

#include <vector>

#include "frontend/parsed_program.h"

namespace refract {

// Call this before the overrides are given their values.
std::vector<Override> DescribeOverrides(const ir::Module& module);

// Returns a reflection with only the overrides, and each entry point's name and stage.
Reflection Outline(const ir::Module& module);

// Makes a compile's reflection, once the code is written. It empties the module's interface. The
// module no longer knows the source's `overrides`, and never knew how it spelled its `kernels`.
Reflection Reflect(ir::Module& module, std::vector<Override> overrides,
                   std::vector<KernelDeclaration> kernels);

}  // namespace refract
