#pragma once

#include "ir/module.h"

namespace refract::spirv {

// A discarded fragment must go on, since its neighbours need it for derivatives. Without the
// `demote` feature all that Vulkan has is OpKill, which ends it. So discard only sets a flag, the
// flag suppresses every write that could be seen, and the fragment is killed as it returns.
//
//   Before:  discard
//            store @counter, 1u
//
//   After:   store @discarded, true
//            if <not @discarded> { store @counter, 1u }
//            if <@discarded> { discard }
//
// Guarantees: after a discard, nothing runs but the entry point's return.
void EmulateDemotion(ir::Module& module);

}  // namespace refract::spirv
