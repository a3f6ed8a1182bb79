#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Removes instructions whose results are unused and that have no side effects, locals that are
// only ever stored to, and ifs that are left empty.
void RemoveDeadCode(ir::Module& module);
inline constexpr ir::Pass kRemoveDeadCode = {
    .name = "remove_dead_code", .run = RemoveDeadCode, .adds = ir::kUnpruned};

}  // namespace refract::passes
