#pragma once

#include <absl/functional/function_ref.h>

#include "ir/module.h"

namespace refract::passes {

// Returns the new type for a scalar or vector type, which may be the same type.
using MapType = absl::FunctionRef<ir::TypeId(ir::TypeId)>;
// Returns the new value for a scalar or vector constant whose type has become `to`.
using MapConstant = absl::FunctionRef<ir::Value(ir::Value constant, ir::TypeId to)>;

// Replaces types throughout a module: in arrays, structs, pointers, constants, globals and
// instructions. Globals and parameters keep their ids. A struct keeps its id and its layout unless
// a member grows; a struct that grows must not be a union or point to itself. The caller must make
// the instructions valid for their new types.
void ReplaceTypes(ir::Module& module, MapType map_type, MapConstant map_constant);

}  // namespace refract::passes
