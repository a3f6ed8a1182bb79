#include "backend/hlsl/passes/refuse_kernels.h"

namespace refract::hlsl {

void RefuseKernels(ir::Module& module) {
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (entry.is_kernel)
      Refuse(module[entry.function].span, "an OpenCL C kernel cannot be translated to HLSL");
  }
}

}  // namespace refract::hlsl
