#pragma once

#include <span>

#include "ir/analysis.h"
#include "refract/options.h"

namespace refract::passes {

// A pass calls this after it has removed code. `before` says what each entry point used until then.
//
// WebGPU derives a layout from what the source mentions, so a resource that is no longer used keeps
// its argument, which is marked as dead. SPIR-V and MSL leave it out. The other targets still
// mention it, because their hosts can take the layout from the code. Inputs and outputs stay too:
// the next stage may read an output, and an input can make a stage run for each sample.
//
// It ends by pruning the module.
void KeepInterface(ir::Module& module, std::span<const ir::CallGraph::Uses> before,
                   const Options& options);

}  // namespace refract::passes
