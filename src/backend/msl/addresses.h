// Facts about pointers that are kept in memory or as integers.
#pragma once

#include <optional>

#include "base/id.h"
#include "ir/module.h"

namespace refract::msl {

// The types that are pointers, or have one among their members or elements.
class PointerHolders {
 public:
  explicit PointerHolders(const ir::Types& types) : types_(types) {}

  bool Has(ir::TypeId id);

 private:
  const ir::Types& types_;
  IdMap<ir::TypeId, std::optional<bool>> structs_;
};

// Whether a buffer's address could outlive a launch, or come from anywhere but an argument.
bool UsesAddresses(const ir::Module& module);

}  // namespace refract::msl
