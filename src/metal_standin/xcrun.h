#pragma once

#include <string_view>

#include "base/diagnostics.h"
#include "refract/compiler.h"

namespace refract::metal {

// Hands the text to Apple's own compiler, and reports what it prints if it refuses. Where
// `xcrun metal` does not exist, this does nothing and gives kOk.
Status CheckWithXcrun(std::string_view msl, const Options& options, Diagnostics& diagnostics);

}  // namespace refract::metal
