#pragma once

#include "ir/pass.h"

namespace refract::hlsl {

// Gives each resource its register and space. Unless Options::bindings moves it, those are its
// binding and its group. An array of descriptors gets a space of its own. The
// immediate variable becomes a constant buffer, which a host can fill with root constants.
//
//   Before:  global @data: ptr<storage, array<f32>> binding 1 2
//            entry compute @main { @data }
//
//   After:   entry compute @main { @data in unordered_access 2 set 1 }
//
// Guarantees: each resource's binding is its space and register; nothing is in the immediate space.
void AssignRegisters(ir::Module& module, const Options& options);
inline constexpr ir::Pass kAssignRegisters = {.name = "assign_registers",
                                              .run = AssignRegisters,
                                              .needs_no = ir::kKernelParameters,
                                              .clears = ir::kUnplacedArguments};

// Adds a constant buffer that the host fills with values to the entry point, at the place to which
// the options move `binding`. Returns its slot, or refuses if that register is taken.
Slot AddBlock(const ir::Module& module, ir::EntryPoint& entry, ir::TypeId type, Binding binding,
              const Options& options);

}  // namespace refract::hlsl
