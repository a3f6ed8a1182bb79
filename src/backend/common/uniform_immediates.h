#pragma once

#include "ir/module.h"

namespace refract {

// Moves WGSL's immediate variables, and all pointers into them, to the uniform space. This is for
// targets that take immediate data in a uniform buffer.
void MakeImmediatesUniform(ir::Module& module);

}  // namespace refract
