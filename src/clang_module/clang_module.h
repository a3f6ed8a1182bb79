// Everything that needs Clang lives in one shared module, which is loaded on first use. WGSL users
// therefore never load Clang, and the module's copy of LLVM cannot clash with the copy inside an
// OpenCL driver.
//
// Start with this header, which is the module's interface. loader.cc loads the module, and
// module.cc implements the interface.
#pragma once

#include <span>
#include <string>

#include "base/diagnostics.h"
#include "refract/compiler.h"

namespace refract {

struct ParsedProgram;
class WorkMeter;

// The module's entry points. Each one adds the files that it reads, including the source itself, to
// the SourceSet of `diagnostics`, and counts its work on `meter`, which may be null. None of them
// throws.
struct ClangModule {
  Status (*check_opencl)(const Source& source, const Options& options, Diagnostics& diagnostics,
                         WorkMeter* meter);
  Status (*link_opencl)(std::span<const Source> units, const Options& options,
                        Diagnostics& diagnostics, WorkMeter* meter, ParsedProgram& out);
  Status (*check_metal)(const Source& source, const Options& options, Diagnostics& diagnostics,
                        WorkMeter* meter);
};

// Loads the module on the first call. Returns null and sets `why_not` if the module is missing or
// unusable. FindModule in loader.cc says where it is looked for.
const ClangModule* LoadClangModule(std::string& why_not);

}  // namespace refract
