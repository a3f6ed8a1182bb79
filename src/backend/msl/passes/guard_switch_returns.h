#pragma once

#include "ir/pass.h"

namespace refract::msl {

// A workaround. A return directly in a case gets a condition that always holds, though Metal's
// compiler cannot know it.
//
//   Before:  case 2: { return; }           After:  case 2: { if (zero == 0u) { return; } break; }
void GuardSwitchReturns(ir::Module& module);
inline constexpr ir::Pass kGuardSwitchReturns = {"guard_switch_returns", GuardSwitchReturns};

}  // namespace refract::msl
