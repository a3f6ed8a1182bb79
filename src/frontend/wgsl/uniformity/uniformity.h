#pragma once

#include <optional>

#include "base/diagnostics.h"
#include "frontend/wgsl/syntax/ast.h"
#include "ir/module.h"

namespace refract::wgsl {

// WGSL's uniformity analysis checks that all invocations reach each barrier, derivative and
// subgroup operation together. For each function, function_graph.h builds a graph of what depends
// on what, and uniformity.cc searches it for a path from such a call to something non-uniform.
//
// The module must be as CheckModule left it. A module without such calls is skipped.
void CheckUniformity(const Ast& ast, const ir::Module& module, Diagnostics& diagnostics);

// Applies the same rules to the barriers of a module from another language, and returns the place
// of one that they reject.
std::optional<Span> FindUnprovedBarrier(ir::Module module);

}  // namespace refract::wgsl
