#include "backend/spirv/kernel_launch.h"

#include <algorithm>
#include <array>

#include "ir/rewrite.h"

namespace refract::spirv {
namespace {

using ir::Op;

ir::GlobalId AddPrivate(ir::Module& module, std::string_view name, ir::TypeId type) {
  return module.AddGlobal(
      {.name = module.names.Intern(name), .type = module.types.Pointer(ir::Space::kPrivate, type)});
}

void SpecializeWorkgroupSize(ir::Module& module, Reflection& reflection) {
  const std::array size = {AddSpecializationConstant(module, "workgroup_size_x", 0, 1),
                           AddSpecializationConstant(module, "workgroup_size_y", 1, 1),
                           AddSpecializationConstant(module, "workgroup_size_z", 2, 1)};
  for (ir::EntryPoint& entry : module.entry_points) entry.workgroup_size = size;
  for (EntryPoint& entry : reflection.entry_points) {
    entry.hidden_arguments.push_back({.kind = HiddenArgument::Kind::kWorkgroupSize,
                                      .slot = {.kind = Slot::Kind::kSpecialization}});
  }
}

}  // namespace

ir::Value AddSpecializationConstant(ir::Module& module, std::string_view name, uint32_t id,
                                    uint32_t default_value) {
  module.overrides.push_back({.name = module.names.Intern(name),
                              .type = ir::kU32,
                              .id = id,
                              .initializer = module.U32(default_value)});
  return module.OverrideValue(static_cast<uint32_t>(module.overrides.size() - 1));
}

void FixWorkgroupSize(ir::Module& module, Reflection& reflection) {
  const auto first = reflection.entry_points.front().workgroup_size;
  const bool is_fixed = first && std::ranges::all_of(reflection.entry_points, [&](auto& entry) {
                          return entry.workgroup_size == first;
                        });
  if (!is_fixed) SpecializeWorkgroupSize(module, reflection);
}

LaunchVariables ReadLaunchFromVariables(ir::Module& module) {
  const LaunchVariables variables = {
      .global_offset = AddPrivate(module, "global_offset", module.types.Vector(ir::kU32, 3)),
      .work_dimensions = AddPrivate(module, "work_dimensions", ir::kU32),
  };
  ir::ForEach(module, kLaunchOps, [&](ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    if (function.op(inst) == Op::kOffsetGlobalId) {
      function.Rewrite(inst, Op::kAdd,
                       {builder.Emit(Op::kGlobalId), builder.Load(variables.global_offset)});
    } else {
      const bool is_offset = function.op(inst) == Op::kGlobalOffset;
      function.Rewrite(inst, Op::kLoad,
                       {is_offset ? variables.global_offset : variables.work_dimensions});
    }
  });
  return variables;
}

}  // namespace refract::spirv
