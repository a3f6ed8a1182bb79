// The Vulkan SPIR-V back end. Start at Legalize in spirv.cc, which lists the passes in order, and
// then read Write, which prints the result through function_writer.h and declarations.h.
// kernel_interface.h turns OpenCL kernels into shaders. docs/vulkan.md says what the output asks of
// a host.
#pragma once

#include "backend/common/output.h"
#include "base/source_set.h"
#include "ir/module.h"
#include "refract/options.h"

namespace refract::spirv {

// What Legalize hands to Write, beside the module.
struct Plan {
  Reflection reflection;  // Complete, except for the features that Write finds.
};

// Rewrites the module until each instruction has a counterpart in SPIR-V.
Plan Legalize(ir::Module& module, const Options& options);

// Prints a legalized module. Refuses one that needs a feature which the options lack.
Output Write(ir::Module& module, Plan plan, const Options& options, SourceSet& sources);

inline Output Emit(ir::Module& module, const Options& options, SourceSet& sources) {
  return Write(module, Legalize(module, options), options, sources);
}

}  // namespace refract::spirv
