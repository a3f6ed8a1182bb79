// Makes the public Reflection from a module's interface.
#pragma once

#include <vector>

#include "frontend/parsed_program.h"

namespace refract {

// Makes a compile's reflection, once the code is written. It empties the module's interface. The
// module no longer knows what is in the source's `outline`, and never knew how it spelled its
// `kernels`.
Reflection Reflect(ir::Module& module, Reflection outline, std::vector<KernelDeclaration> kernels);

}  // namespace refract
