// Hands sources to the front end of their language. Each function may throw a Refusal.
#pragma once

#include <span>

#include "base/diagnostics.h"
#include "frontend/parsed_program.h"
#include "refract/compiler.h"

namespace refract {

// Refuses sources that cannot be compiled together for that target.
void RefuseMisuse(std::span<const Source> units, Target target);

Status CheckSource(const Source& source, const Options& options, Diagnostics& diagnostics);

Status ParseSources(std::span<const Source> units, const Options& options, Diagnostics& diagnostics,
                    ParsedProgram& out);

}  // namespace refract
