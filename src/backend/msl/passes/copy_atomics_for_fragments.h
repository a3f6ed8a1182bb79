#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Metal's compare-exchange is weak, so the writer retries it. In a helper thread it can fail for
// ever, and only a fragment function may ask whether it is one. So where a kernel and a fragment
// shader share a function that leads to a compare-exchange, the fragment shader gets a copy.
//
// Guarantees: no atomic_compare_exchange is reached from both stages.
void CopyAtomicsForFragments(ir::Module& module);
inline constexpr ir::Pass kCopyAtomicsForFragments = {"copy_atomics_for_fragments",
                                                      CopyAtomicsForFragments};

}  // namespace refract::msl
