// The IR's names that the pointer passes use. passes/pointers/resolve_pointers.h introduces those
// passes.
#pragma once

#include "ir/builder.h"
#include "ir/module.h"

namespace refract::passes::pointers {

// NOLINTBEGIN(misc-unused-using-decls)
using ir::Function;
using ir::kU32;
using ir::Module;
using ir::Type;
using ir::Types;
// NOLINTEND(misc-unused-using-decls)

}  // namespace refract::passes::pointers
