#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Metal's compare-exchange is weak, so AddPolyfills retries it in a loop. In a helper thread it can
// fail for ever, so the loop must test for one, and only fragment code may make that test. So if a
// kernel and a fragment shader share a function that reaches a compare-exchange, the fragment
// shader gets its own copy of the function.
//
// Guarantees: no atomic_compare_exchange is reached from both stages.
void CopyAtomicsForFragments(ir::Module& module);
inline constexpr ir::Pass kCopyAtomicsForFragments = {"copy_atomics_for_fragments",
                                                      CopyAtomicsForFragments};

}  // namespace refract::msl
