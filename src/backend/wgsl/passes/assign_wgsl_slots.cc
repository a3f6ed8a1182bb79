#include "backend/wgsl/passes/assign_wgsl_slots.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "backend/common/bindings.h"
#include "base/sort_unique.h"

namespace refract::wgsl_writer {
namespace {

// With these, 16 elements fit in the 1,000 bindings that WebGPU promises.
constexpr uint32_t kSamplerDistance = 500;
constexpr uint32_t kElementDistance = 30;

uint32_t DistanceOf(const ir::Module& module, const ir::Global& global) {
  if (!global.part) return 0;
  const ir::Type type = module.types[module.types.Pointee(global.type)];
  const bool is_combined_sampler = global.part->combined && type.kind != ir::TypeKind::kTexture;
  return (kElementDistance * global.part->element) + (is_combined_sampler ? kSamplerDistance : 0);
}

IdMap<GlobalId, Binding> ChooseBindings(const ir::Module& module, const Options& options) {
  IdMap<GlobalId, Binding> bindings;
  std::set<std::pair<uint32_t, uint32_t>> taken;
  for (const bool moves : {false, true}) {
    for (const GlobalId id : module.globals) {
      const std::optional<Binding> declared = module[id].binding;
      const uint32_t distance = DistanceOf(module, module[id]);
      if (!declared || moves != (distance != 0)) continue;
      Binding& binding = bindings[id] = FindRemap(options.bindings, *declared).value_or(*declared);
      binding.binding += distance;
      while (!taken.emplace(binding.group, binding.binding).second && moves) ++binding.binding;
    }
  }
  return bindings;
}

}  // namespace

void AssignWgslSlots(ir::Module& module, const Options& options) {
  // A kernel's arguments have their places already.
  if (std::ranges::any_of(module.entry_points, &ir::EntryPoint::is_kernel)) return;
  // A pass may have dropped a resource's last use, but the host still binds that resource.
  for (const ir::EntryPoint& entry : module.entry_points) {
    for (const ir::Argument& argument : entry.arguments) {
      module.globals.push_back(argument.value.global());
    }
  }
  SortUnique(module.globals);

  const IdMap<GlobalId, Binding> bindings = ChooseBindings(module, options);
  for (ir::EntryPoint& entry : module.entry_points) {
    for (ir::Argument& argument : entry.arguments) {
      const auto [group, binding] = bindings.Get(argument.value.global());
      argument.slot = IsImmediate(module, argument.value)
                          ? Slot{.kind = Slot::Kind::kPushConstant}
                          : Slot{.kind = Slot::Kind::kDescriptor, .set = group, .index = binding};
    }
  }
  RequireDistinctPlaces(module);
  for (const GlobalId id : module.globals) {
    if (module[id].binding) module[id].binding = bindings.Get(id);
  }
}

}  // namespace refract::wgsl_writer
