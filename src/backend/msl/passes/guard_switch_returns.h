#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Works round the fault `switch_return`. A return directly inside a case is put under a condition
// that is always true, although Metal's compiler cannot know that.
//
//   Before:  case 2: { return; }           After:  case 2: { if (zero == 0u) { return; } break; }
void GuardSwitchReturns(ir::Module& module);
inline constexpr ir::Pass kGuardSwitchReturns = {"guard_switch_returns", GuardSwitchReturns};

}  // namespace refract::msl
