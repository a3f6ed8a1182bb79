#pragma once

#include "backend/spirv/binary.h"
#include "backend/spirv/declarations.h"
#include "ir/module.h"

namespace refract::spirv {

// Writes how a module meets its host and its neighboring stages: entry points, execution modes, and
// the decorations of resources and varyings. Call it after the functions, which declare those.
//
// `shared_memory` is FunctionWriter's.
void WriteInterface(ir::Module& module, ir::Flags shared_memory, Binary& binary,
                    Declarations& declarations);

}  // namespace refract::spirv
