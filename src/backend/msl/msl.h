// The back end for the Metal Shading Language. docs/msl-output.md describes what it writes.
#pragma once

#include "backend/c_family/plan.h"
#include "backend/common/output.h"
#include "base/source_set.h"
#include "ir/module.h"
#include "refract/options.h"

namespace refract::msl {

using c_family::Plan;

// Rewrites the module into what MSL can say.
Plan Legalize(ir::Module& module, const Options& options);
Output Write(ir::Module& module, Plan plan, const Options& options, SourceSet& sources);

inline Output Emit(ir::Module& module, const Options& options, SourceSet& sources) {
  return Write(module, Legalize(module, options), options, sources);
}

}  // namespace refract::msl
