#pragma once

#include "ir/pass.h"

namespace refract::passes {

// The IR shares the equal parts of constants, but a text target writes each part out wherever it is
// used. Thirty lines that each double an array would therefore produce gigabytes. This pass refuses
// such a module, and changes nothing.
void LimitWrittenConstants(ir::Module& module);
inline constexpr ir::Pass kLimitWrittenConstants = {"limit_written_constants",
                                                    LimitWrittenConstants};

}  // namespace refract::passes
