// The Vulkan SPIR-V back end. Start at Legalize in spirv.cc, which lists the passes in order, and
// then read Write, which prints the result through function_writer.h and declarations.h.
// docs/vulkan.md says what the output asks of a host.
#pragma once

#include <string>

#include "base/source_set.h"
#include "ir/module.h"
#include "refract/options.h"

namespace refract::spirv {

// Rewrites the module until each instruction has a counterpart in SPIR-V.
void Legalize(ir::Module& module, const Options& options);

// Prints a legalized module. Refuses one that needs a feature which the options lack.
std::string Write(ir::Module& module, const Options& options, SourceSet& sources);

inline std::string Emit(ir::Module& module, const Options& options, SourceSet& sources) {
  Legalize(module, options);
  return Write(module, options, sources);
}

}  // namespace refract::spirv
