// The OpenCL C front end. It is part of the Clang module: see clang_module/clang_module.h. Both
// functions may throw a Refusal.
#pragma once

#include <span>

#include "base/diagnostics.h"
#include "frontend/opencl/library/archive.h"
#include "frontend/parsed_program.h"
#include "refract/compiler.h"

namespace refract::opencl {

// Of an object, it checks only that it is whole.
Status Check(const Source& source, const Options& options, Diagnostics& diagnostics);

// Parses sources and objects, and links them. The module keeps every function that other units
// could call.
Status Link(std::span<const Source> sources, const Options& options,
            opencl_library::Archive archive, Diagnostics& diagnostics, ParsedProgram& out);

}  // namespace refract::opencl
