// The OpenCL C front end. It is part of the Clang module: see frontend/clang/clang_module.h. Both
// functions may throw a Refusal.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "frontend/opencl/library/archive.h"
#include "refract/compiler.h"

namespace refract {
namespace ir {
class Module;
}

namespace opencl {

Status Check(const Source& source, const Options& options, Diagnostics& diagnostics);

// Lowers the units into one module. It keeps every function that other units could call.
Status Lower(std::span<const Source> sources, const Options& options,
             opencl_library::Archive archive, Diagnostics& diagnostics, ir::Module& out,
             std::vector<std::string>& included_files);

}  // namespace opencl
}  // namespace refract
