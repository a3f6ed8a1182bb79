#include "backend/hlsl/passes/assign_registers.h"

#include <algorithm>

#include "backend/common/bindings.h"
#include "backend/common/uniform_immediates.h"
#include "backend/hlsl/dxc_options.h"
#include "backend/hlsl/registers.h"

namespace refract::hlsl {
namespace {

Binding Remapped(Binding binding, const Options& options) {
  return FindRemap(options.bindings, binding).value_or(binding);
}

Binding RegisterOf(const ir::Global& global, const Options& options) {
  const Binding declared = global.binding.value();
  if (!global.part || global.part->array_size == 0) return Remapped(declared, options);
  // An array takes a register for each element, and would run into the bindings that follow it.
  constexpr uint32_t kSpacesInGroup = 1000;
  const Binding own_space = {.group = (kSpacesInGroup * (declared.group + 2)) + declared.binding};
  const Binding first = FindRemap(options.bindings, declared).value_or(own_space);
  return {first.group, first.binding + global.part->element};
}

// A kernel's resources have their numbers already.
void ChooseKindsOfRegister(ir::Module& module) {
  for (ir::EntryPoint& kernel : module.entry_points) {
    for (ir::Argument& argument : kernel.arguments) {
      if (argument.slot.kind == Slot::Kind::kDescriptor)
        argument.slot.kind = RegisterKindOf(module, argument.value.global());
    }
  }
}

}  // namespace

Slot AddBlock(const ir::Module& module, ir::EntryPoint& entry, TypeId type, Binding binding,
              const Options& options) {
  const auto [space, index] = Remapped(binding, options);
  const Slot slot = {.kind = Slot::Kind::kBlock, .set = space, .index = index};
  for (const ir::Argument& other : entry.arguments) {
    if (other.slot.kind == Slot::Kind::kNone || RegisterText(other.slot) != RegisterText(slot))
      continue;
    const ir::Global& global = module[other.value.global()];
    Refuse(DiagnosticCode::kInvalidBinding, global.span, '\'', module.names[global.name],
           "' and the block of ", binding == kHiddenBinding ? "hidden" : "immediate",
           " values both go to ", RegisterText(slot));
  }
  entry.blocks.push_back({type, slot});
  return slot;
}

void AssignRegisters(ir::Module& module, const Options& options) {
  if (std::ranges::any_of(module.entry_points, &ir::EntryPoint::is_kernel))
    return ChooseKindsOfRegister(module);
  for (ir::EntryPoint& entry : module.entry_points) {
    for (ir::Argument& argument : entry.arguments) {
      if (!BindingOf(module, argument)) continue;
      const auto [space, index] = RegisterOf(module[argument.value.global()], options);
      argument.slot = {RegisterKindOf(module, argument.value.global()), space, index};
    }
    for (ir::Argument& argument : entry.arguments) {
      if (!IsImmediate(module, argument.value)) continue;
      const ir::Global& global = module[argument.value.global()];
      const TypeId type =
          module.types.NaturalStruct(module.names.InternOwn("immediate_values"),
                                     {{global.name, module.types.Pointee(global.type)}});
      argument.slot = AddBlock(module, entry, type, kImmediateBinding, options);
    }
  }
  RequireDistinctPlaces(module);
  for (const GlobalId id : module.globals) {
    if (module[id].binding) module[id].binding = RegisterOf(module[id], options);
    if (IsImmediate(module, id)) module[id].binding = Remapped(kImmediateBinding, options);
  }
  MakeImmediatesUniform(module);
}

}  // namespace refract::hlsl
