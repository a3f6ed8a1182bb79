#pragma once

#include "base/id.h"
#include "ir/module.h"

namespace refract::msl {

// Returns the type that memory holds in place of a scalar, vector or matrix, which may be the same
// type. The two types must have the same layout.
using StoredLeaf = ir::TypeId (*)(ir::Types& types, ir::TypeId leaf);

// Applies a StoredLeaf inside arrays, structs and constants. A struct that changes is copied.
class StoredTypes {
 public:
  StoredTypes(ir::Module& module, StoredLeaf stored_leaf)
      : module_(module), stored_leaf_(stored_leaf) {}

  ir::TypeId Of(ir::TypeId id);
  ir::Value Of(ir::Value constant);

 private:
  ir::TypeId OfStruct(ir::TypeId id);

  ir::Module& module_;
  StoredLeaf stored_leaf_;
  IdMap<ir::TypeId, ir::TypeId> types_;
  IdMap<ir::ConstantId, ir::Value> constants_;
};

}  // namespace refract::msl
