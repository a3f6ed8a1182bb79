// Describes what a source declares for a host before any pass has run: overrides and constants.
#pragma once

#include "base/source_set.h"
#include "ir/module.h"

namespace refract {

// Returns a reflection with the overrides, the constants, and each entry point's name, stage and
// overrides. The options choose the entry points, and say what becomes of each override. A wrong
// value is left out here, and reported when the overrides are substituted.
Reflection Outline(ir::Module& module, const Options& options, SourceSet& sources);

}  // namespace refract
