#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Forgets the names of functions, variables, values, structs and members, for Options::strip. It
// runs just before the writer, so that the passes' errors can still name things.
//
// Guarantees: entry points keep their names, and so do overrides in WGSL output, where a host sets
//             them by name.
void StripNames(ir::Module& module, const Options& options);
inline constexpr ir::Pass kStripNames = {.name = "strip_names", .run = StripNames};

}  // namespace refract::passes
