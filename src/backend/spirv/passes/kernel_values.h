#pragma once

#include <cstdint>
#include <span>

#include "ir/module.h"
#include "refract/reflection.h"

namespace refract::spirv {

// Something that a host passes to a kernel by value.
struct KernelValue {
  ir::Value destination;  // A parameter to replace, or a private variable to set.
  Slot* slot = nullptr;   // PassByValue writes the value's place here.
};

// Lays values out in the push constants, and those that do not fit in a storage buffer at
// `spill_binding`. The kernel starts by reading them. Their types must be free of pointers and
// unions.
void PassByValue(ir::Module& module, ir::Function& kernel, std::span<const KernelValue> values,
                 uint32_t spill_binding);

}  // namespace refract::spirv
