#pragma once

#include <absl/functional/function_ref.h>

#include "ir/module.h"

namespace refract::passes {

// Gives what a scalar or vector type becomes, which may be the type itself.
using MapType = absl::FunctionRef<ir::TypeId(ir::TypeId)>;
// Gives what a constant becomes whose scalar or vector type has become `to`.
using MapConstant = absl::FunctionRef<ir::Value(ir::Value constant, ir::TypeId to)>;

// Replaces types throughout a module: in arrays, structs, pointers, constants, globals and
// instructions. Globals and parameters keep their ids. A struct keeps its id and its layout, unless
// a member grows; such a struct must not be a union or point to itself. Making the instructions
// suit their new types is left to the caller.
void ReplaceTypes(ir::Module& module, MapType map_type, MapConstant map_constant);

}  // namespace refract::passes
