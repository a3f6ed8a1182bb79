#include "backend/kernels/gather_constant_tables.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "backend/kernels/assign_descriptors.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "ir/analysis.h"
#include "ir/constant_memory.h"
#include "ir/initial_bytes.h"
#include "ir/rewrite.h"

namespace refract::kernels {
namespace {

using MemberIndices = IdMap<GlobalId, std::optional<uint32_t>>;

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

void GatherConstantTables(ir::Module& module) {
  std::vector<uint8_t>& bytes = module.interface.constant_data;
  std::vector<ir::Member> members;
  MemberIndices indices;
  for (const GlobalId id : module.globals) {
    ir::Global& table = module[id];
    if (!table.large_table) continue;
    const ir::TypeId type = module.types.Pointee(table.type);
    const size_t end = RoundUp<size_t>(bytes.size() + module.types[type].size, kAlignment);
    if (end > limits::kMaxInitialBytes && module.IsZero(table.initializer)) {
      table.large_table = false;  // It stays private, where its zeros cost one OpConstantNull.
      continue;
    }
    ir::LimitInitialBytes(end, table.span);
    indices[id] = static_cast<uint32_t>(members.size());
    members.push_back({table.name, type, static_cast<uint32_t>(bytes.size())});
    bytes.resize(end);
    EncodeConstant(module, table.initializer, std::span(bytes).subspan(members.back().offset));
  }
  const auto size = static_cast<uint32_t>(bytes.size());
  uint32_t binding = 0;  // All kernels share it, so it follows each one's spilled arguments.
  for (ir::EntryPoint& kernel : module.entry_points) {
    binding = std::max(binding, BindingAfterParameters(kernel) + 1);
    for (ir::Argument& by_address : kernel.arguments) {
      if (by_address.role == ir::Role::kConstantData) by_address.size = size;
    }
  }
  if (members.empty()) return;

  const ir::TypeId type = module.types.DeclareStruct(module.names.Intern("ConstantData"));
  module.types.DefineStruct(type, std::move(members), size, kAlignment);
  const GlobalId buffer =
      AddHiddenVariable(module,
                        {.name = module.names.Intern("constant_data"),
                         .type = PointerIntoBuffer(module.types, type),
                         .binding = Binding{.binding = binding}},
                        {.role = ir::Role::kConstantData,
                         .size = size,
                         .slot = {.kind = Slot::Kind::kDescriptor, .index = binding}});
  for (const ir::FunctionId id : module.functions)
    ReadFromBuffer(module, module[id], buffer, indices);
  ir::Prune(module);
  AddReachedVariables(module);
}

}  // namespace refract::kernels
