#pragma once

#include <string>

#include "base/diagnostics.h"
#include "refract/compiler.h"

namespace refract {

// Hands code that we wrote to its target's own tools. SPIR-V is given as binary.
Status ValidateOutput(const std::string& code, const Options& options, Diagnostics& diagnostics);

}  // namespace refract
