// Everything that needs Clang lives in one module, which is loaded on first use. WGSL users never
// pay for it, and its copy of LLVM is hidden from the one in an OpenCL driver.
#pragma once

#include <span>
#include <string>

#include "base/diagnostics.h"
#include "refract/compiler.h"

namespace refract {

struct ParsedProgram;

// Each function adds the files that it reads to the diagnostics' SourceSet, the source itself
// included. None throws.
struct ClangModule {
  Status (*check_opencl)(const Source& source, const Options& options, Diagnostics& diagnostics);
  Status (*link_opencl)(std::span<const Source> units, const Options& options,
                        Diagnostics& diagnostics, ParsedProgram& out);
  Status (*check_metal)(const Source& source, const Options& options, Diagnostics& diagnostics);
};

// Looks in ../lib from the binary that holds this code. If that fails it gives null, and says why.
const ClangModule* LoadClangModule(std::string& why_not);

}  // namespace refract
