#pragma once

#include "base/diagnostics.h"
#include "frontend/wesl/library.h"
#include "frontend/wgsl/syntax/ast.h"
#include "refract/options.h"

namespace refract::wesl {

// Makes one tree of plain WGSL for a variant: every declaration of the source, and those of other
// modules that they lead to. Each node keeps its span in its own file, and each declaration gets a
// name that no other has. The names are the library's. The tree is complete only if there were no
// errors.
wgsl::Ast Link(Library& library, const WeslOptions& options, Diagnostics& diagnostics);

}  // namespace refract::wesl
