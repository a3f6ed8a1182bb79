#pragma once

#include "base/diagnostics.h"
#include "base/source_set.h"
#include "frontend/wgsl/syntax/ast.h"
#include "ir/module.h"

namespace refract::wgsl {

// Checks that all invocations reach each barrier, derivative and subgroup operation together. The
// module must be as CheckModule left it. One without such calls costs nothing.
void CheckUniformity(const SourceFile& file, const Ast& ast, const ir::Module& module,
                     Diagnostics& diagnostics);

}  // namespace refract::wgsl
