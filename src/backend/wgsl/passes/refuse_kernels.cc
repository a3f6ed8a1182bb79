#include "backend/wgsl/passes/refuse_kernels.h"

namespace refract::wgsl_writer {

void RefuseKernels(ir::Module& module) {
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (!entry.is_kernel) continue;
    Refuse(module[entry.function].span, "an OpenCL C kernel cannot be translated to WGSL");
  }
}

}  // namespace refract::wgsl_writer
