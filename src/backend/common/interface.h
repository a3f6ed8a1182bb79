// The part of reflection that all targets share. A back end fills in slots, hidden arguments,
// target names and features.
#pragma once

#include <span>
#include <vector>

#include "ir/module.h"
#include "refract/reflection.h"

namespace refract {

struct Interface {
  Reflection reflection;  // Its entry points are in the order of the module's.
  // For each entry point and each of its resources: the global or the kernel's parameter.
  std::vector<std::vector<ir::Value>> resources;
};

ScalarType DescribeScalar(ir::TypeId scalar);

// Describes what the source asks of a host, so call it before any pass changes types or drops uses.
// Globals are in order of declaration, and parameters in their own order.
Interface DescribeInterface(ir::Module& module);

// A back end has given hidden parameters their slots as resources. This makes them hidden
// arguments, and adds what a host needs to supply them.
void SeparateHiddenArguments(const ir::Module& module, Reflection& reflection);

// Adds the resources among these pruned globals to Reflection::unused_resources.
void DescribeUnused(ir::Module& module, std::span<const ir::GlobalId> globals,
                    Reflection& reflection);

}  // namespace refract
