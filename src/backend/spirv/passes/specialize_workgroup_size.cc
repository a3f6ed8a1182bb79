#include "backend/spirv/passes/specialize_workgroup_size.h"

#include <algorithm>
#include <array>

#include "backend/spirv/specialization.h"

namespace refract::spirv {

void SpecializeWorkgroupSize(ir::Module& module) {
  const auto has_common_size = [&](const ir::EntryPoint& entry) {
    const auto size = module.WorkgroupSizeOf(entry);
    return size && size == module.WorkgroupSizeOf(module.entry_points.front());
  };
  if (std::ranges::all_of(module.entry_points, has_common_size)) return;

  const std::array size = {AddSpecializationConstant(module, "workgroup_size_x", 0, 1),
                           AddSpecializationConstant(module, "workgroup_size_y", 1, 1),
                           AddSpecializationConstant(module, "workgroup_size_z", 2, 1)};
  for (ir::EntryPoint& entry : module.entry_points) {
    entry.workgroup_size = size;
    AddHiddenArgument(entry,
                      {.role = ir::Role::kWorkgroupSize, .slot = {Slot::Kind::kSpecialization}});
  }
}

}  // namespace refract::spirv
