// The back end for OpenCL C. docs/opencl-output.md describes what it writes.
#pragma once

#include <string>

#include "base/source_set.h"
#include "ir/module.h"
#include "refract/options.h"

namespace refract::opencl {

// Rewrites the module into what OpenCL C can say.
void Legalize(ir::Module& module, const Options& options);
std::string Write(ir::Module& module, const Options& options, SourceSet& sources);

inline std::string Emit(ir::Module& module, const Options& options, SourceSet& sources) {
  Legalize(module, options);
  return Write(module, options, sources);
}

}  // namespace refract::opencl
