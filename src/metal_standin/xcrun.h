#pragma once

#include <optional>
#include <string_view>

#include "base/diagnostics.h"
#include "refract/compiler.h"

namespace refract::metal {

// Has Apple's own tools compile and link the text, and reports what they print if they refuse. It
// uses the SDK for iOS if SDKROOT names that, as Xcode's builds do, and otherwise the one for
// macOS. Where `xcrun metal` does not exist, this gives nothing.
std::optional<Status> CheckWithXcrun(std::string_view msl, const Options& options,
                                     Diagnostics& diagnostics);

}  // namespace refract::metal
