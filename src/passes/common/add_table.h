#pragma once

#include "base/span.h"
#include "ir/module.h"

namespace refract::passes {

// Adds a variable that holds the constant, so that the constant can be indexed at run time.
inline ir::GlobalId AddTable(ir::Module& module, ir::Space space, ir::Value constant, Span span) {
  const ir::Access access =
      space == ir::Space::kConstant ? ir::Access::kRead : ir::Access::kReadWrite;
  return module.AddGlobal({.name = module.names.InternOwn("table"),
                           .span = span,
                           .type = module.types.Pointer(space, module.TypeOf(constant), access),
                           .initializer = constant});
}

}  // namespace refract::passes
