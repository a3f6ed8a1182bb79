// The optimize folder holds the passes that make code faster or shorter without changing what it
// computes. Start at kOptimizer in optimizer.cc, which lists what -O2 runs for every target. The
// SPIR-V back end also lists some of these passes for kernels, at every level.
#pragma once

#include "ir/pass.h"

namespace refract::passes {

extern const ir::Pipeline kOptimizer;

// Runs kOptimizer, and then KeepInterface, because the source may have used a resource only in code
// that is now gone. It precedes the back ends, so their guards and workarounds see the final code.
void Optimize(ir::Module& module, const Options& options, Diagnostics& diagnostics);
inline constexpr ir::Pass kOptimize = {
    .name = "optimize", .run = Optimize, .adds = ir::kPointerLets | ir::kIndexedConstants};

bool IfFullyOptimized(const ir::Module& module, const Options& options);

}  // namespace refract::passes
