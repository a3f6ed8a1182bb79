// The OpenCL C front end. It is part of the Clang module: see frontend/clang/clang_module.h.
#pragma once

#include "base/diagnostics.h"
#include "refract/compiler.h"

namespace refract::opencl {

Status Check(const Source& source, const Options& options, Diagnostics& diagnostics);

}  // namespace refract::opencl
