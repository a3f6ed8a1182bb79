#include "backend/msl/passes/allow_overlapping_buffers.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "backend/msl/passes/opaque_zero.h"
#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/builder.h"
#include "ir/op_table.h"

namespace refract::msl {
namespace {

constexpr ir::OpSet kSynchronizing =
    ir::kAtomicOps | ir::OpSet{Op::kBarrier, Op::kSubgroupBarrier, Op::kFence, Op::kTextureStore};

bool IsBufferPointer(const ir::Module& module, const ir::Function& function, Value value) {
  const ir::Type type = module.types[module.TypeOf(function, value)];
  return type.is_pointer() && type.space == ir::Space::kStorage;
}

// Whether the instruction is an `op` (a load or a store) whose pointer is into a buffer.
bool Accesses(const ir::Module& module, const ir::Function& function, InstId inst, Op op) {
  return function.op(inst) == op && IsBufferPointer(module, function, function.operand(inst, 0));
}

bool IsVisibleToOthers(const ir::Module& module, const ir::Function& function, InstId inst) {
  return kSynchronizing.Has(function.op(inst)) || Accesses(module, function, inst, Op::kStore);
}

bool ComparesBuffers(const ir::Module& module, const ir::Function& function, InstId inst) {
  if (function.op(inst) != Op::kEq && function.op(inst) != Op::kNe) return false;
  return std::ranges::all_of(function.operands(inst), [&](Value operand) {
    return operand.inst() && IsBufferPointer(module, function, operand);
  });
}

// Whether overlapping buffers could change the kernel's result. They cannot if it compares no
// pointers, and its only write is one scalar that it stores after its last load. Every load that
// matters then feeds that store, so no compiler can reorder them.
bool CouldTell(const ir::Module& module, ir::CallGraph& graph, ir::FunctionId kernel) {
  for (const ir::FunctionId id : graph.From(kernel).functions) {
    const ir::Function& function = module[id];
    bool has_stored = false;
    for (const InstId inst : function.AllInsts()) {
      const bool may_load =
          function.op(inst) == Op::kCall || Accesses(module, function, inst, Op::kLoad);
      if ((has_stored && may_load) || ComparesBuffers(module, function, inst)) return true;
      if (!IsVisibleToOthers(module, function, inst)) continue;
      if (has_stored || id != kernel || function.op(inst) != Op::kStore ||
          function.Enclosing(inst, {Op::kLoop}) ||
          !module.types[module.TypeOf(function, function.operand(inst, 1))].is_scalar()) {
        return true;
      }
      has_stored = true;
    }
  }
  return false;
}

void HideOrigins(ir::Module& module, ir::Function& kernel, const std::vector<InstId>& buffers) {
  const bool are_alike = std::ranges::all_of(buffers, [&](InstId id) {
    return module.types.Pointee(kernel[id].type) == module.types.Pointee(kernel[buffers[0]].type);
  });
  const ir::Flags flags = are_alike ? ir::Flags::kRoundTrip : ir::Flags::kNone;
  const Value zero = OpaqueZero(module, kernel);
  ir::Builder builder(module, kernel);
  builder.MoveAfter(zero.inst());
  IdMap<InstId, Value> hidden;
  IdMap<InstId, bool> is_added;
  for (const InstId buffer : buffers) {
    const Value bits = builder.Emit(Op::kPointerToInteger, ir::kU64, {buffer}, flags);
    const Value same = builder.Emit(Op::kXor, {bits, builder.Convert(ir::kU64, zero)});
    const Name name = kernel.name_of(buffer);
    hidden[buffer] = builder.Emit(Op::kIntegerToPointer, kernel[buffer].type, {same}, flags);
    is_added[bits.inst()] = true;
    if (!name) continue;
    kernel.SetName(hidden[buffer].inst(), name);
    kernel.SetName(buffer, module.names.InternOwn(Concat("given_", module.names[name])));
  }
  for (const InstId inst : kernel.AllInsts()) {
    for (uint32_t index = 0; !is_added.Get(inst) && index < kernel[inst].operand_count; ++index) {
      const InstId used = kernel.operand(inst, index).inst();
      if (used && hidden.Get(used)) kernel.SetOperand(inst, index, hidden.Get(used));
    }
  }
}

}  // namespace

void AllowOverlappingBuffers(ir::Module& module) {
  const bool uses_addresses = module.interface.features.Has(Feature::kAddresses);
  std::optional<ir::CallGraph> graph;
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    ir::Function& kernel = module[entry_point.function];
    std::vector<InstId> buffers = kernel.parameters;
    std::erase_if(buffers, [&](InstId id) { return !IsBufferPointer(module, kernel, id); });
    if (buffers.empty()) continue;
    const IdMap<InstId, uint32_t> uses = ir::CountUses(kernel);
    std::erase_if(buffers, [&](InstId id) { return uses.Get(id) == 0; });
    if (buffers.size() < (uses_addresses ? 1U : 2U)) continue;
    if (!graph) graph.emplace(module);
    if (!CouldTell(module, *graph, entry_point.function)) continue;
    HideOrigins(module, kernel, buffers);
  }
}

}  // namespace refract::msl
