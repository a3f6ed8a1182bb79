#pragma once

#include "ir/module.h"

namespace refract::passes {

// The IR shares the equal parts of constants, but a text target writes each part out wherever it is
// used. Thirty lines that each double an array would therefore produce gigabytes. This pass refuses
// such a module, and changes nothing.
void LimitWrittenConstants(ir::Module& module);

}  // namespace refract::passes
