#pragma once

#include <optional>
#include <string_view>

#include "base/diagnostics.h"
#include "refract/compiler.h"

namespace refract::metal {

// Has Apple's own tools compile and link the text, and reports what they print if they refuse. It
// uses the SDK of the system that the options name, or else that SDKROOT names, as in Xcode's
// builds. The default is macOS. Where `xcrun metal` does not exist, this gives nothing.
std::optional<Status> CheckWithXcrun(std::string_view msl, const Options& options,
                                     Diagnostics& diagnostics);

}  // namespace refract::metal
