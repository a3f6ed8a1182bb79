#pragma once

#include "base/diagnostics.h"
#include "base/source_set.h"
#include "frontend/wgsl/syntax/ast.h"
#include "ir/module.h"
#include "refract/options.h"

namespace refract::wgsl {

// Applies all of WGSL's rules but uniformity, and fills the module, whose names the tree uses. The
// IR is valid only if there were no errors. Each function is listed after those that it calls.
void CheckModule(const SourceFile& file, const Ast& ast, const Safety& safety, ir::Module& module,
                 Diagnostics& diagnostics);

}  // namespace refract::wgsl
