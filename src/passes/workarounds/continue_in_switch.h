#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// Leaves a switch with a `break` before continuing the loop around it.
//
//   Before:  switch %x { case 1i { continue } ... }
//
//   After:   %continues: ptr<function, bool> = var false
//            switch %x { case 1i { store %continues, true; break } ... }
//            if (load %continues) { continue }
//
// Guarantees: no switch lies between a `continue` and its loop.
void ContinueAfterSwitches(ir::Module& module);
inline constexpr ir::Pass kContinueAfterSwitches = {"continue_after_switches",
                                                    ContinueAfterSwitches};

}  // namespace refract::workarounds
