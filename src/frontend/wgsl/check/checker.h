#pragma once

#include "base/diagnostics.h"
#include "frontend/wgsl/syntax/ast.h"
#include "ir/module.h"
#include "refract/options.h"

namespace refract::wgsl {

// Checks all of WGSL's rules except uniformity, and emits the IR into `module`. The tree's names
// must come from `module.names`. The IR is valid only if there were no errors. Each function is
// listed after the functions that it calls. context.h holds the state that the checker's parts
// share.
void CheckModule(const Ast& ast, const Safety& safety, ir::Module& module,
                 Diagnostics& diagnostics);

}  // namespace refract::wgsl
