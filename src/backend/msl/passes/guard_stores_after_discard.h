#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Works round the fault `stores_after_discard`. A discard sets a flag, and writes to buffers and
// textures are skipped once it is set. A shader that has no such writes stays as it is.
//
//   Before:  discard                       After:  store @discarded, true
//            store @counter, 1u                    discard
//                                                  if <not @discarded> { store @counter, 1u }
void GuardStoresAfterDiscard(ir::Module& module);
inline constexpr ir::Pass kGuardStoresAfterDiscard = {"guard_stores_after_discard",
                                                      GuardStoresAfterDiscard};

}  // namespace refract::msl
