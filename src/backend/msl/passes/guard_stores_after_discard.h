#pragma once

#include "ir/pass.h"

namespace refract::msl {

// A workaround. A discarded fragment remembers that it is, and skips its writes to buffers and
// textures. A shader that has no such writes stays as it is.
//
//   Before:  discard                       After:  store @discarded, true
//            store @counter, 1u                    discard
//                                                  if <not @discarded> { store @counter, 1u }
void GuardStoresAfterDiscard(ir::Module& module);
inline constexpr ir::Pass kGuardStoresAfterDiscard = {"guard_stores_after_discard",
                                                      GuardStoresAfterDiscard};

}  // namespace refract::msl
