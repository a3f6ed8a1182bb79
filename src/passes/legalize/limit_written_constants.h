#pragma once

#include "ir/module.h"

namespace refract::passes {

// The IR shares equal parts of constants, but text spells each out wherever it is used. So thirty
// lines that each double an array would ask for gigabytes. This refuses such a module, and changes
// nothing.
void LimitWrittenConstants(ir::Module& module);

}  // namespace refract::passes
