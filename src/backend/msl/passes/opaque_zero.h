#pragma once

#include "ir/module.h"

namespace refract::msl {

// Returns a u32 that is 0, although Metal's optimizer cannot know that, because it is a volatile
// load of a constant. A function loads it once, at its start, however many passes ask for it.
ir::Value OpaqueZero(ir::Module& module, ir::Function& function);

}  // namespace refract::msl
