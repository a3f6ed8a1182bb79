#pragma once

#include <span>

#include "ir/module.h"

namespace refract::passes {

// Adds a private flag that starts as false, and gives its address. While the flag is set, the
// functions skip their writes to buffers and textures. The caller makes each discard set it.
ir::Value SuppressWritesOnceDiscarded(ir::Module& module,
                                      std::span<const ir::FunctionId> functions);

}  // namespace refract::passes
