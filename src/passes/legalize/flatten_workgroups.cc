#include "passes/legalize/flatten_workgroups.h"

#include <algorithm>

#include "ir/ballots.h"
#include "ir/queries.h"
#include "ir/rewrite.h"

namespace refract::passes {
namespace {

using enum ir::Op;

bool HasUseInCallee(const ir::Module& module, const ir::OpSet& ops) {
  return std::ranges::any_of(module.functions, [&](ir::FunctionId id) {
    return module[id].MayUse(ops) &&
           std::ranges::count(module.entry_points, id, &ir::EntryPoint::function) == 0;
  });
}

// Shaders of different sizes can share a function, so each puts its size in a variable.
Value AddSizeVariable(ir::Module& module) {
  const Value size = module.AddGlobal(
      {.name = module.names.InternOwn("workgroup_size"),
       .type = module.types.Pointer(Space::kPrivate, module.types.Vector(ir::kU32, 3))});
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (entry.stage != Stage::kCompute) continue;
    Builder b(module, module[entry.function]);
    b.MoveToStart(ir::Function::body());
    b.Store(size, b.Emit(kWorkgroupSize));
  }
  return size;
}

Value LocalId(Builder& b, Value size) {
  const Value index = b.Emit(kLocalIndex);
  const Value width = b.Extract(size, 0);
  const Value height = b.Extract(size, 1);
  const Value row = b.Emit(kDiv, {index, width});
  const Value x = b.Emit(kRem, {index, width});
  const Value y = b.Emit(kRem, {row, height});
  return b.Construct(b.TypeOf(size), {x, y, b.Emit(kDiv, {row, height})});
}

}  // namespace

void FlattenWorkgroups(ir::Module& module) {
  const bool has_kernels = std::ranges::any_of(module.entry_points, &ir::EntryPoint::is_kernel);
  // OpenCL C's front end has already made the count large enough.
  const ir::OpSet ops =
      has_kernels ? ir::OpSet{kLocalId, kGlobalId} : ir::OpSet{kLocalId, kGlobalId, kSubgroupCount};
  const Value variable =
      !has_kernels && HasUseInCallee(module, ops) ? AddSizeVariable(module) : Value();
  ir::ForEach(module, ops, [&](Builder& b, InstId inst) {
    ir::Function& function = b.function();
    const Value size = variable ? b.Load(variable) : b.Emit(kWorkgroupSize);
    if (function.op(inst) == kSubgroupCount) {
      function.Replace(inst, ir::CountSubgroups(b, size));
    } else if (function.op(inst) == kLocalId) {
      function.Replace(inst, LocalId(b, size));
    } else {
      const Value first = b.Emit(kMul, {b.Emit(kWorkgroupId), size});
      function.Rewrite(inst, kAdd, {first, LocalId(b, size)});
    }
  });
}

bool IfWorkgroupsUseSubgroups(const ir::Module& module, const Options& /*options*/) {
  const auto computes = [](const ir::EntryPoint& entry) { return entry.stage == Stage::kCompute; };
  return std::ranges::any_of(module.entry_points, computes) &&
         ir::MayUse(module, ir::kSubgroupOps | ir::kSubgroupInputs | ir::OpSet{kSubgroupBarrier});
}

}  // namespace refract::passes
