// This folder stands in for the front end of Apple's Metal compiler, so that MSL can be checked
// without a Mac. Start at Check: Clang parses the program as C++ (dialect.h) against our own
// <metal_stdlib> (include/), and then rules.h checks the rules that Metal adds to C++.
#pragma once

#include "base/diagnostics.h"
#include "refract/compiler.h"

namespace refract::metal {

// Uses Options::msl_version, Options::warnings, and the -D, -U and -I of Options::opencl_options.
Status Check(const Source& source, const Options& options, Diagnostics& diagnostics);

}  // namespace refract::metal
