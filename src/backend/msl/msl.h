// The back end for the Metal Shading Language. docs/msl-output.md describes what it writes.
#pragma once

#include "backend/common/output.h"
#include "backend/text/plan.h"
#include "base/source_set.h"
#include "ir/module.h"
#include "refract/options.h"

namespace refract::msl {

using text::Plan;

// Rewrites the module into what MSL can say.
Plan Legalize(ir::Module& module, const Options& options);
Output Write(ir::Module& module, Plan plan, const Options& options, SourceSet& sources);

inline Output Emit(ir::Module& module, const Options& options, SourceSet& sources) {
  return Write(module, Legalize(module, options), options, sources);
}

}  // namespace refract::msl
