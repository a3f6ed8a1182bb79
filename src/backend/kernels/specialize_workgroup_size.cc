#include "backend/kernels/specialize_workgroup_size.h"

#include <algorithm>
#include <array>

#include "backend/kernels/specialization_constants.h"
#include "base/kernel_words.h"

namespace refract::kernels {

void SpecializeWorkgroupSize(ir::Module& module, const Options& options) {
  const bool sizes_can_differ = IsShaderText(options.target);
  const auto can_keep_size = [&](const ir::EntryPoint& entry) {
    const auto size = module.WorkgroupSizeOf(entry);
    return size &&
           (sizes_can_differ || size == module.WorkgroupSizeOf(module.entry_points.front()));
  };
  if (std::ranges::all_of(module.entry_points, can_keep_size)) return;

  const std::array size = {AddSpecializationConstant(module, "workgroup_size_x", 0, 1),
                           AddSpecializationConstant(module, "workgroup_size_y", 1, 1),
                           AddSpecializationConstant(module, "workgroup_size_z", 2, 1)};
  for (ir::EntryPoint& entry : module.entry_points) {
    if (sizes_can_differ && can_keep_size(entry)) continue;
    entry.workgroup_size = size;
    AddHiddenArgument(entry,
                      {.role = ir::Role::kWorkgroupSize, .slot = {Slot::Kind::kSpecialization}});
  }
}

}  // namespace refract::kernels
