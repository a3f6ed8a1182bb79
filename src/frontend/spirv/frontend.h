// This folder reads a SPIR-V module for Vulkan into the IR. Start at Lower in frontend.cc.
//
//   listing.h          cuts the words into instructions, and finds each id's definition
//   annotations.h      collects names and decorations
//   types.h, layouts.h give each type its IR type: as a value, and as it lies in a buffer
//   constants.h        evaluates constants, with the host's values for the specialization constants
//   variables.h        declares the module-scope variables
//   function_reader.h  translates a function, with help from the files that translator.h lists
//   addresses.h        loads and stores through buffer addresses
//   stage_io.h         connects an entry point to its inputs and outputs
//   tidy.h             makes a translated function read more like its source
//
// The module may come from anyone, and no validator has seen it. So every operand is fetched
// through a checked accessor, and the IR's type rules are applied before an op is emitted.
#pragma once

#include "base/source_set.h"
#include "ir/module.h"
#include "refract/compiler.h"

namespace refract::spirv_reader {

// Throws a Refusal for the first thing that is invalid or unsupported. The result depends on the
// options' entry point, overrides and guards.
ir::Module Lower(const Source& source, const Options& options, SourceSet& sources);

}  // namespace refract::spirv_reader
