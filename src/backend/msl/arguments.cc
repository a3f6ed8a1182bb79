#include "backend/msl/arguments.h"

#include "backend/common/bindings.h"
#include "base/sort.h"

namespace refract::msl {

ir::Type TypeOf(const ir::Module& module, const ir::EntryPoint& entry,
                const ir::Argument& argument) {
  if (!argument.value) return module.types[ir::kVoid];
  const ir::Type type = module.types[module.TypeOf(module[entry.function], argument.value)];
  const bool is_handle = argument.value.global() && type.space == ir::Space::kHandle;
  return is_handle ? module.types[ContentsOf(module, argument.value.global())] : type;
}

bool IsArrayBuffer(const ir::Module& module, const ir::Argument& argument) {
  return argument.slot.kind == Slot::Kind::kBuffer && ArraySizeOf(module, argument.value) != 0;
}

uint32_t SlotCount(const ir::Module& module, const ir::Argument& argument, Slot::Kind kind) {
  return kind == Slot::Kind::kBuffer ? 1 : std::max(ArraySizeOf(module, argument.value), 1U);
}

bool IsIndirect(const ir::Module& module, const ir::EntryPoint& entry,
                const ir::Argument& argument) {
  return argument.slot.kind == Slot::Kind::kBlock && !IsImmediate(module, argument.value) &&
         !IsPassedByValue(TypeOf(module, entry, argument));
}

std::vector<ir::Argument> ResourcesInGroup(const ir::Module& module, const ir::EntryPoint& entry,
                                           uint32_t index) {
  std::vector<ir::Argument> resources;
  for (const ir::Argument& argument : entry.arguments) {
    const Slot slot = argument.slot;
    if (slot.kind == Slot::Kind::kBlock && slot.index == index && BindingOf(module, argument)) {
      resources.push_back(argument);
    }
  }
  SortBy(resources, [](const ir::Argument& member) { return member.slot.offset; });
  return resources;
}

}  // namespace refract::msl
