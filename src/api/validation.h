#pragma once

#include <string>

#include "base/diagnostics.h"
#include "refract/compiler.h"

namespace refract {

// Checks our output with its target's own tools. SPIR-V must be given as binary.
Status ValidateOutput(const std::string& code, const Reflection& reflection, const Options& options,
                      Diagnostics& diagnostics);

}  // namespace refract
