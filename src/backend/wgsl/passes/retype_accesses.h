#pragma once

#include <cstdint>

#include "ir/module.h"

namespace refract::wgsl_writer {

// Gives each `access` the type that follows from its base, after a variable's type has changed.
inline void RetypeAccesses(ir::Module& module, ir::Function& function) {
  for (const InstId inst : function.AllInsts()) {
    if (function.op(inst) != Op::kAccess) continue;
    const TypeId base = module.TypeOf(function, function.operand(inst, 0));
    const auto index =
        static_cast<uint32_t>(module.IntegerOf(function.operand(inst, 1)).value_or(0));
    function.SetType(inst, module.types.WithPointee(
                               base, module.types.ElementOf(module.types.Pointee(base), index)));
  }
}

}  // namespace refract::wgsl_writer
