#include "backend/spirv/passes/kernel_launch.h"

#include <algorithm>
#include <array>

#include "ir/rewrite.h"

namespace refract::spirv {
namespace {

using ir::Op;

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

void ReadOffsetAndDimensions(ir::Module& module, ir::GlobalId offset, ir::GlobalId dimensions) {
  ir::ForEach(module, kLaunchOps, [&](ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    if (function.op(inst) == Op::kOffsetGlobalId) {
      function.Rewrite(inst, Op::kAdd, {builder.Emit(Op::kGlobalId), builder.Load(offset)});
    } else {
      const bool is_offset = function.op(inst) == Op::kGlobalOffset;
      function.Rewrite(inst, Op::kLoad, {is_offset ? offset : dimensions});
    }
  });
}

void ReadPlaceInSplitLaunch(ir::Module& module, ir::GlobalId first, ir::GlobalId count) {
  constexpr ir::OpSet kOps = {Op::kGlobalId, Op::kWorkgroupId, Op::kWorkgroupCount};
  ir::ForEach(module, kOps, [&](ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    const Op op = function.op(inst);
    if (op == Op::kWorkgroupCount) {
      function.Rewrite(inst, Op::kLoad, {count});
      return;
    }
    ir::Value before = builder.Load(first);
    if (op == Op::kGlobalId) {
      before = builder.Emit(Op::kMul, {before, builder.Emit(Op::kWorkgroupSize)});
    }
    function.Rewrite(inst, Op::kAdd, {builder.Emit(op), before});
  });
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

ir::GlobalId AddLaunchVariable(ir::Module& module, std::vector<LaunchVariable>& variables,
                               HiddenArgument::Kind kind, std::string_view name, ir::TypeId type) {
  const ir::GlobalId variable = module.AddGlobal(
      {.name = module.names.Intern(name), .type = module.types.Pointer(ir::Space::kPrivate, type)});
  variables.push_back({kind, variable});
  return variable;
}

std::vector<LaunchVariable> ReadLaunchFromVariables(ir::Module& module, bool split) {
  using Kind = HiddenArgument::Kind;
  std::vector<LaunchVariable> variables;
  const auto add = [&](Kind kind, std::string_view name, ir::TypeId type) {
    return AddLaunchVariable(module, variables, kind, name, type);
  };
  const ir::TypeId triple = module.types.Vector(ir::kU32, 3);
  const ir::GlobalId offset = add(Kind::kGlobalOffset, "global_offset", triple);
  ReadOffsetAndDimensions(module, offset, add(Kind::kWorkDimensions, "work_dimensions", ir::kU32));
  if (split) {
    const ir::GlobalId first = add(Kind::kFirstWorkgroup, "first_workgroup", triple);
    ReadPlaceInSplitLaunch(module, first, add(Kind::kWorkgroupCount, "workgroup_count", triple));
  }
  return variables;
}

}  // namespace refract::spirv
