#include "backend/opencl/passes/assign_slots.h"

#include <cstdint>

namespace refract::opencl {

void AssignSlots(ir::Module& module) {
  for (ir::EntryPoint& kernel : module.entry_points) {
    for (uint32_t index = 0; index < kernel.arguments.size(); ++index) {
      kernel.arguments[index].slot = {.kind = Slot::Kind::kKernelArgument, .index = index};
    }
  }
}

}  // namespace refract::opencl
