#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// When a driver inlines a function, it turns each early return into a flag and a test of that flag,
// which stops it from making selects of short branches. A return that has nothing after it needs no
// flag, so we replace it with a store.
//
//   Before:  if %c { return %a } else { return %b }
//
//   After:   if %c { store %result, %a } else { store %result, %b }
//            return (load %result)
void MergeTailReturns(ir::Module& module);
inline constexpr ir::Pass kMergeTailReturns = {.name = "merge_tail_returns",
                                               .run = MergeTailReturns};

}  // namespace refract::spirv
