#pragma once

#include "base/diagnostics.h"
#include "frontend/parsed_program.h"
#include "refract/compiler.h"

namespace refract {

// Returns the options with which Program::CheckOverrides parses and checks: the host's, and
// whatever the compile that made `kept` has already decided.
Options OptionsForCheck(Options options, const Reflection* kept);

// Does the work of Program::CheckOverrides. It runs only the passes that all targets share.
Status CheckOverrides(ParsedProgram program, const Options& options, const Reflection* kept,
                      Diagnostics& diagnostics, Result& out);

}  // namespace refract
