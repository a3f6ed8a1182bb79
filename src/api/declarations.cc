#include "api/declarations.h"

#include <algorithm>
#include <utility>

#include "backend/common/interface.h"

namespace refract {

std::vector<Override> DescribeOverrides(const ir::Module& module) {
  std::vector<Override> overrides;
  overrides.reserve(module.overrides.size());
  for (const ir::Override& declared : module.overrides) {
    overrides.push_back({.name = std::string(module.names[declared.name]),
                         .id = declared.id,
                         .type = DescribeScalar(declared.type),
                         .has_default = static_cast<bool>(declared.initializer)});
  }
  return overrides;
}

Reflection Outline(const ir::Module& module) {
  Reflection outline = {.overrides = DescribeOverrides(module)};
  for (const ir::EntryPoint& entry : module.entry_points) {
    outline.entry_points.push_back(
        {.name = std::string(module.names[entry.name]), .stage = entry.stage});
  }
  return outline;
}

void DescribeKernels(std::vector<KernelDeclaration> kernels, Reflection& reflection) {
  // Entry points are in source order, like the kernels, so one forward search finds them all.
  auto kernel = kernels.begin();
  for (EntryPoint& entry : reflection.entry_points) {
    kernel = std::ranges::find(kernel, kernels.end(), entry.name, &KernelDeclaration::name);
    if (kernel == kernels.end()) return;
    entry.attributes = std::move(kernel->attributes);
    REFRACT_CHECK(entry.resources.size() == kernel->parameters.size());
    for (size_t index = 0; index < entry.resources.size(); ++index) {
      entry.resources[index].declaration = std::move(kernel->parameters[index]);
    }
  }
}

}  // namespace refract
