// The steps between a front end and a back end.
#pragma once

#include "base/diagnostics.h"
#include "ir/module.h"
#include "refract/compiler.h"

namespace refract {

// Fills in the defaults that depend on the language, and drops the features that the target
// cannot express.
Options EffectiveOptions(Options options, Language language);

// Keeps the chosen entry points and what they use, and gives overrides their values.
void CreatePipeline(ir::Module& module, const Options& options, Diagnostics& diagnostics);

}  // namespace refract
