#include "backend/kernels/assign_descriptors.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "backend/common/bindings.h"
#include "backend/kernels/specialization_constants.h"
#include "base/kernel_words.h"

namespace refract::kernels {

void AssignDescriptors(ir::Module& module, const Options& options) {
  const auto remapped = [&](Binding from) {
    return FindRemap(options.bindings, from).value_or(from);
  };
  uint32_t next_constant = kFirstFreeSpecializationId;
  for (ir::EntryPoint& entry : module.entry_points) {
    // Only in SPIR-V can two constants have one id.
    if (!IsShaderText(options.target)) next_constant = kFirstFreeSpecializationId;
    for (uint32_t index = 0; index < entry.arguments.size(); ++index) {
      ir::Argument& argument = entry.arguments[index];
      const ir::Type type = module.types[module.TypeOf(module[entry.function], argument.value)];
      if (const std::optional<Binding> declared = BindingOf(module, argument)) {
        const auto [set, binding] = remapped(*declared);
        argument.slot = {.kind = Slot::Kind::kDescriptor, .set = set, .index = binding};
      } else if (argument.value.global()) {
        argument.slot = {.kind = Slot::Kind::kPushConstant};
      } else if (type.is_pointer() && type.space == ir::Space::kWorkgroup) {
        argument.slot = {.kind = Slot::Kind::kSpecialization, .index = next_constant++};
      } else if (!IsPassedByValue(type) && argument.role != ir::Role::kImageAlias) {
        argument.slot = {.kind = Slot::Kind::kDescriptor, .index = index};
      }
    }
  }
  RequireDistinctPlaces(module);
  for (const ir::GlobalId id : module.globals) {
    if (module[id].binding) module[id].binding = remapped(*module[id].binding);
  }
}

uint32_t BindingAfterParameters(const ir::EntryPoint& kernel) {
  return static_cast<uint32_t>(
      std::ranges::count_if(kernel.arguments, std::not_fn(&ir::Argument::is_for_target)));
}

}  // namespace refract::kernels
