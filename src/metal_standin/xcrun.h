#pragma once

#include <optional>
#include <string_view>

#include "base/diagnostics.h"
#include "refract/compiler.h"

namespace refract::metal {

// Compiles and links the text with Apple's own tools, and reports their output if they fail. It
// uses the SDK for Options::metal_platform, or else the one that SDKROOT names, as in Xcode's
// builds. The default is macOS. Returns nothing if `xcrun metal` is not installed.
std::optional<Status> CheckWithXcrun(std::string_view msl, const Options& options,
                                     Diagnostics& diagnostics);

}  // namespace refract::metal
