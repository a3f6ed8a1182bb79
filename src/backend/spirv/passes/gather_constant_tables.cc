#include "backend/spirv/passes/gather_constant_tables.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/numbers.h"
#include "ir/analysis.h"
#include "ir/constant_memory.h"
#include "ir/initial_bytes.h"
#include "ir/rewrite.h"

namespace refract::spirv {
namespace {

using ir::GlobalId;
using ir::Op;
using MemberIndices = IdMap<GlobalId, std::optional<uint32_t>>;

constexpr HiddenArgument::Kind kRole = HiddenArgument::Kind::kConstantData;
// This alignment is enough for every type that Vulkan has.
constexpr uint32_t kAlignment = 32;

ir::TypeId PointerIntoBuffer(ir::Types& types, ir::TypeId pointee) {
  return types.Pointer(ir::Space::kStorage, pointee, ir::Access::kRead);
}

void ReadFromBuffer(ir::Module& module, ir::Function& function, GlobalId buffer,
                    const MemberIndices& indices) {
  ir::Builder builder(module, function);
  for (const ir::InstId inst : function.AllInsts()) {
    const Op op = function.op(inst);
    if (op != Op::kAccess && op != Op::kLoad) continue;
    if (const std::optional<uint32_t> index = indices.Get(function.operand(inst, 0).global())) {
      builder.MoveBefore(inst);
      function.SetOperand(inst, 0, builder.AccessElement(buffer, *index));
    }
    if (op == Op::kAccess && RootOf(function, inst) == buffer) {
      function.SetType(inst, PointerIntoBuffer(module.types, builder.TypeInfo(inst).element));
    }
  }
}

}  // namespace

void GatherConstantTables(ir::Module& module, uint32_t binding, Reflection& reflection) {
  std::vector<uint8_t>& bytes = reflection.constant_data;
  std::vector<ir::Member> members;
  MemberIndices indices;
  for (const GlobalId id : module.globals) {
    ir::Global& table = module[id];
    if (table.role != kRole) continue;
    const ir::TypeId type = module.types.Pointee(table.type);
    const size_t end = RoundUp<size_t>(bytes.size() + module.types[type].size, kAlignment);
    if (end > ir::kMaxInitialBytes && module.IsZero(table.initializer)) {
      table.role.reset();  // It stays a private variable, whose zeros cost one OpConstantNull.
      continue;
    }
    ir::LimitInitialBytes(end, table.span);
    indices[id] = static_cast<uint32_t>(members.size());
    members.push_back({table.name, type, static_cast<uint32_t>(bytes.size())});
    bytes.resize(end);
    EncodeConstant(module, table.initializer, std::span(bytes).subspan(members.back().offset));
  }
  const auto size = static_cast<uint32_t>(bytes.size());
  for (EntryPoint& entry_point : reflection.entry_points) {
    for (HiddenArgument& by_address : entry_point.hidden_arguments) {
      if (by_address.kind == kRole) by_address.size = size;
    }
  }
  if (members.empty()) return;

  const ir::TypeId type = module.types.DeclareStruct(module.names.Intern("ConstantData"));
  module.types.DefineStruct(type, std::move(members), size, kAlignment);
  const GlobalId buffer = module.AddGlobal({.name = module.names.Intern("constant_data"),
                                            .type = PointerIntoBuffer(module.types, type),
                                            .binding = Binding{.binding = binding}});
  for (const ir::FunctionId id : module.functions)
    ReadFromBuffer(module, module[id], buffer, indices);
  ir::Prune(module);

  ir::CallGraph graph(module);
  for (size_t i = 0; i < module.entry_points.size(); ++i) {
    if (std::ranges::count(graph.From(module.entry_points[i].function).globals, buffer) == 0)
      continue;
    reflection.entry_points[i].hidden_arguments.push_back(
        {.kind = kRole, .size = size, .slot = {.kind = Slot::Kind::kDescriptor, .index = binding}});
  }
}

}  // namespace refract::spirv
