// The OpenCL C front end. Clang parses each source, and this folder lowers Clang's AST to IR. Start
// at Link in frontend.cc: linker.h finds definitions, program.h decides which functions to lower,
// and function_lowering.h emits each body. emit/ holds the parts that need no Clang headers, and
// library/ holds the builtin functions.
//
// This code is part of the Clang module; see clang_module/clang_module.h. Both functions below may
// throw a Refusal.
#pragma once

#include <span>

#include "base/diagnostics.h"
#include "frontend/opencl/library/archive.h"
#include "frontend/parsed_program.h"
#include "refract/compiler.h"

namespace refract::opencl {

// Parses a source without lowering it. For an object, it checks only that the file is undamaged.
Status Check(const Source& source, const Options& options, Diagnostics& diagnostics);

// Parses sources and objects, and links them. The module also keeps every exported function, even
// if no kernel calls it.
Status Link(std::span<const Source> sources, const Options& options,
            opencl_library::Archive archive, Diagnostics& diagnostics, ParsedProgram& out);

}  // namespace refract::opencl
