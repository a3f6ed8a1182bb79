// Prints a whole module. statement_printer.h prints each body, expression_printer.h the
// expressions, and type_printer.h the types. schedule.h decides which instructions become
// statements.
#pragma once

#include <string>

#include "backend/text/context.h"
#include "base/source_set.h"
#include "refract/options.h"

namespace refract::text {

// Returns the types, helpers, variables and functions, in that order. It records in the module the
// entry points' target names, which of them need strict floats, and the features that the code
// needs.
std::string PrintProgram(Context& context, Dialect& dialect, const Options& options,
                         SourceSet& sources);

}  // namespace refract::text
