#pragma once

#include "backend/spirv/binary.h"
#include "backend/spirv/declarations.h"
#include "ir/module.h"

namespace refract::spirv {

// Writes the module's interface to its host and to its neighboring stages: entry points, execution
// modes, and the decorations of resources and varyings. Call this after writing the functions,
// because writing them is what declares the variables.
//
// `shared_memory` comes from FunctionWriter::shared_memory.
void WriteInterface(ir::Module& module, ir::Flags shared_memory, Binary& binary,
                    Declarations& declarations);

}  // namespace refract::spirv
