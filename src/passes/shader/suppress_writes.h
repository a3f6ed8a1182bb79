#pragma once

#include <span>

#include "ir/module.h"

namespace refract::passes {

// Keeps a discarded fragment from writing memory, on a target where it goes on running. Adds a
// private flag that starts as false, and returns its address. While the flag is set, the functions
// skip their writes to buffers and textures. The caller must make each discard set the flag.
ir::Value SuppressWritesOnceDiscarded(ir::Module& module,
                                      std::span<const ir::FunctionId> functions);

}  // namespace refract::passes
