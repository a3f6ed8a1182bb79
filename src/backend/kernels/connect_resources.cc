#include "backend/kernels/connect_resources.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "ir/type_parts.h"

namespace refract::kernels {
namespace {

IdMap<GlobalId, bool> FindWritten(const ir::Module& module) {
  IdMap<GlobalId, bool> written;
  for (const FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    for (const InstId inst : function.AllInsts()) {
      if (function.op(inst) == Op::kAccess || function.op(inst) == Op::kLoad) continue;
      for (const Value operand : function.operands(inst)) {
        if (const GlobalId root = RootOf(function, operand).global()) written[root] = true;
      }
    }
  }
  return written;
}

void MakeUnwrittenBuffersReadOnly(ir::Module& module) {
  ir::Types& types = module.types;
  const auto for_reading = [&](TypeId pointer) {
    return types.Pointer(Space::kStorage, types.Pointee(pointer), ir::Access::kRead);
  };
  IdMap<GlobalId, bool> written = FindWritten(module);
  // Reflection does not give the access of a hidden buffer, so that must not vary.
  for (const ir::EntryPoint& kernel : module.entry_points) {
    for (const ir::Argument& argument : kernel.arguments) {
      if (argument.role && argument.value.global()) written[argument.value.global()] = true;
    }
  }
  ir::TypePredicate<> holds_atomics = HasPartOfKind(types, ir::TypeKind::kAtomic);
  IdMap<GlobalId, bool> changed;
  for (const GlobalId id : module.globals) {
    const ir::Type pointer = types[module[id].type];
    if (pointer.space != Space::kStorage || written.Get(id) || holds_atomics(pointer.element))
      continue;
    module[id].type = for_reading(module[id].type);
    changed[id] = true;
  }
  ir::ForEach(module, {Op::kAccess}, [&](Builder& builder, InstId inst) {
    if (changed.Get(RootOf(builder.function(), inst).global()))
      builder.function().SetType(inst, for_reading(builder.TypeOf(inst)));
  });
}

void Connect(const ir::Module& module, ir::EntryPoint& kernel, std::span<const GlobalId> globals) {
  std::map<std::pair<uint32_t, uint32_t>, GlobalId> bound;
  for (const GlobalId id : globals) {
    if (const auto binding = module[id].binding) bound[{binding->group, binding->binding}] = id;
  }
  const auto global_at = [&](Slot slot) { return bound[{slot.set, slot.index}]; };
  std::erase_if(kernel.blocks,
                [&](const ir::ArgumentBlock& block) { return !global_at(block.slot); });
  for (ir::Argument& argument : kernel.arguments) {
    const bool is_descriptor = argument.slot.kind == Slot::Kind::kDescriptor;
    if (!is_descriptor && argument.slot.kind != Slot::Kind::kBlock) continue;
    const GlobalId global = global_at(argument.slot);
    if (is_descriptor) argument.value = global;
    if (!global) argument.slot = {};
  }
}

void DescribeAccess(const ir::Module& module, GlobalId id, Resource& resource) {
  using enum ParameterDeclaration::Access;
  const ir::Type pointer = module.types[module[id].type];
  const ir::Access access = pointer.space == Space::kHandle
                                ? module.types[pointer.element].texture.access
                                : pointer.access;
  if (resource.kind == Resource::Kind::kTexture) return;
  resource.writable = access != ir::Access::kRead;
  resource.access = !resource.writable             ? kReadOnly
                    : access == ir::Access::kWrite ? kWriteOnly
                                                   : kReadWrite;
}

}  // namespace

void ConnectResources(ir::Module& module) {
  ir::Prune(module);
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < uses.size(); ++index)
    Connect(module, module.entry_points[index], uses[index].globals);
  MakeUnwrittenBuffersReadOnly(module);
  std::vector<EntryPoint>& declared = module.interface.declared.entry_points;
  for (size_t index = 0; index < declared.size(); ++index) {
    for (size_t at = 0; at < declared[index].resources.size(); ++at) {
      const ir::Argument& argument = module.entry_points[index].arguments[at];
      if (argument.slot.kind == Slot::Kind::kDescriptor)
        DescribeAccess(module, argument.value.global(), declared[index].resources[at]);
    }
  }
}

}  // namespace refract::kernels
