#pragma once

#include "ir/module.h"

namespace refract::msl {

// A u32 that is 0, though Metal's optimizer cannot know it: a volatile load of a constant. A
// function loads it once, at its start, however many passes ask.
ir::Value OpaqueZero(ir::Module& module, ir::Function& function);

}  // namespace refract::msl
