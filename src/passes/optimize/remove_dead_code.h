#pragma once

#include "ir/module.h"

namespace refract::passes {

// Removes instructions whose results are unused and that have no side effects, locals that are
// only ever stored to, and ifs that are left empty.
void RemoveDeadCode(ir::Module& module);

}  // namespace refract::passes
