// What a target needs in order to place WGSL's resources, and to follow Options::bindings.
#pragma once

#include <optional>
#include <span>

#include "ir/module.h"
#include "refract/options.h"

namespace refract {

// Returns the argument's @group and @binding, if it is a global that has them.
inline std::optional<Binding> BindingOf(const ir::Module& module, const ir::Argument& argument) {
  return argument.value.global() ? module[argument.value.global()].binding : std::nullopt;
}

// Whether an argument's value is WGSL's immediate variable, which is a block of its own.
inline bool IsImmediate(const ir::Module& module, ir::Value value) {
  return value.global() && module.types[module.TypeOf(value)].space == ir::Space::kImmediate;
}

// Returns the type of what the global holds or, for a binding array, of each element.
inline ir::TypeId ContentsOf(const ir::Module& module, ir::GlobalId global) {
  const ir::TypeId type = module.types.Pointee(module[global].type);
  return module.types.IsBindingArray(type) ? module.types[type].element : type;
}

// Returns the number of elements if the value is a binding array, and otherwise 0.
inline uint32_t ArraySizeOf(const ir::Module& module, ir::Value value) {
  if (!value.global()) return 0;
  const ir::TypeId type = module.types.Pointee(module.TypeOf(value));
  return module.types.IsBindingArray(type) ? module.types[type].count : 0;
}

// Returns where the last of `remaps` that names the binding moves it, if any does.
std::optional<Binding> FindRemap(std::span<const BindingRemap> remaps, Binding from);

// Refuses an entry point in which two resources have one binding, or were moved to one slot.
void RequireDistinctPlaces(const ir::Module& module);

}  // namespace refract
