// The IR's names that the pointer passes use. passes/pointers/resolve_pointers.h introduces those
// passes.
#pragma once

#include "ir/builder.h"
#include "ir/module.h"

namespace refract::passes::pointers {

// NOLINTBEGIN(misc-unused-using-decls)
using ir::Builder;
using ir::Flags;
using ir::Function;
using ir::FunctionId;
using ir::GlobalId;
using ir::InstId;
using ir::kU32;
using ir::Module;
using ir::Op;
using ir::Space;
using ir::Type;
using ir::TypeId;
using ir::Types;
using ir::Value;
using ir::ValueList;
// NOLINTEND(misc-unused-using-decls)

}  // namespace refract::passes::pointers
