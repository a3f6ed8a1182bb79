#include "backend/kernels/read_launch_from_variables.h"

#include <string_view>

#include "ir/rewrite.h"

namespace refract::kernels {
namespace {

using ir::Role;

void ReadOffsetAndDimensions(ir::Module& module, ir::GlobalId offset, ir::GlobalId dimensions) {
  constexpr ir::OpSet kOps = {Op::kOffsetGlobalId, Op::kGlobalOffset, Op::kWorkDimensions};
  ir::ForEach(module, kOps, [&](ir::Builder& builder, ir::InstId inst) {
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

void ReadLaunchFromVariables(ir::Module& module, const Options& options) {
  const auto add = [&](Role role, std::string_view name, uint32_t lanes) {
    const ir::TypeId type =
        module.types.Pointer(ir::Space::kPrivate, module.types.Vector(ir::kU32, lanes));
    return AddHiddenVariable(module, {.name = module.names.Intern(name), .type = type},
                             {.role = role});
  };
  const ir::GlobalId offset = add(Role::kGlobalOffset, "global_offset", 3);
  ReadOffsetAndDimensions(module, offset, add(Role::kWorkDimensions, "work_dimensions", 1));
  if (!options.split_launches) return;
  const ir::GlobalId first = add(Role::kFirstWorkgroup, "first_workgroup", 3);
  ReadPlaceInSplitLaunch(module, first, add(Role::kWorkgroupCount, "workgroup_count", 3));
}

}  // namespace refract::kernels
