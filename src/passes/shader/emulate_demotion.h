#pragma once

#include <absl/functional/function_ref.h>

#include "ir/pass.h"

namespace refract::passes {

// A discarded fragment must keep running, because its neighbours need it for derivatives. Without
// the `demote` feature Vulkan has only OpKill, which ends it. So a discard only sets a flag, the
// flag suppresses every visible write, and we kill the fragment when the entry point returns.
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
inline constexpr ir::Pass kEmulateDemotion = {
    .name = "emulate_demotion", .run = EmulateDemotion, .needs_no = ir::kRawPointers};

// Before each exit of an entry point's function, discards the fragment if `condition` gives true.
void DiscardOnReturn(ir::Module& module, ir::Function& function,
                     absl::FunctionRef<Value(Builder&)> condition);

}  // namespace refract::passes
