// The steps between a front end and a back end.
#pragma once

#include "ir/pass.h"
#include "refract/compiler.h"

namespace refract {

// Fills in the defaults that depend on the language, and drops the features that the target
// cannot express.
Options EffectiveOptions(Options options, Language language);

// The passes that run before any target's own. They keep the chosen entry points and what those
// use, give overrides their values, and describe the interface.
extern const ir::Pipeline kCommonPipeline;

}  // namespace refract
