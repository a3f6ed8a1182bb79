#include "api/reflect.h"

#include <algorithm>
#include <utility>

#include "backend/common/bindings.h"
#include "base/numbers.h"

namespace refract {
namespace {

// Completes the source's description of an entry point with what the back end decided.
void ReflectEntryPoint(const ir::Module& module, const ir::EntryPoint& entry,
                       EntryPoint& reflected) {
  const auto add_block = [&](Slot slot, ir::TypeId type) {
    // Vulkan takes push constants in whole words.
    reflected.blocks.push_back(
        {slot, RoundUp<uint32_t>(module.types.Stride(type), sizeof(uint32_t))});
  };
  reflected.target_name = entry.target_name.empty() ? reflected.name : entry.target_name;
  reflected.needs_safe_math = entry.strict_floats;
  for (size_t index = 0; index < entry.arguments.size(); ++index) {
    const auto& [value, role, resource, size, slot, is_dead] = entry.arguments[index];
    if (role == ir::Role::kWorkgroupMemory && value.global()) {
      reflected.hidden_arguments[resource].slot = slot;  // DescribeInterface has listed the array.
    } else if (role) {
      reflected.hidden_arguments.push_back({*role, resource, size, slot});
    } else {
      reflected.resources[index].slot = slot;
      reflected.resources[index].is_dead = is_dead;
    }
    const bool is_in_block =
        slot.kind == Slot::Kind::kBlock || slot.kind == Slot::Kind::kPushConstant;
    if (is_in_block && IsImmediate(module, value)) {
      add_block(slot, module.types.Pointee(module.TypeOf(value)));
    }
  }
  for (const ir::ArgumentBlock& block : entry.blocks) add_block(block.slot, block.type);
}

void DescribeKernels(std::vector<KernelDeclaration> kernels, Reflection& reflection) {
  // Entry points are in source order, like the kernels, so one forward search finds them all.
  auto kernel = kernels.begin();
  for (EntryPoint& entry : reflection.entry_points) {
    kernel = std::ranges::find(kernel, kernels.end(), entry.name, &KernelDeclaration::name);
    if (kernel == kernels.end()) return;
    entry.attributes = std::move(kernel->attributes);
    REFRACT_CHECK(entry.resources.size() == kernel->parameters.size());
    for (size_t index = 0; index < entry.resources.size(); ++index) {
      entry.resources[index].declaration = std::move(kernel->parameters[index]);
    }
  }
}

}  // namespace

Reflection Reflect(ir::Module& module, Reflection outline, std::vector<KernelDeclaration> kernels) {
  ir::Interface interface = std::exchange(module.interface, {});
  Reflection reflection = {.entry_points = std::move(interface.declared.entry_points),
                           .unused_resources = std::move(interface.declared.unused_resources),
                           .types = std::move(interface.declared.types),
                           .features = interface.features,
                           .overrides = std::move(outline.overrides),
                           .strings = std::move(interface.strings),
                           .constant_data = std::move(interface.constant_data),
                           .program_data = std::move(interface.program_data),
                           .msl = interface.msl,
                           .vulkan = std::move(interface.vulkan),
                           .hlsl = interface.hlsl,
                           .glsl = std::move(interface.glsl)};
  reflection.constants = std::move(outline.constants);
  for (size_t index = 0; index < module.entry_points.size(); ++index) {
    if (index < outline.entry_points.size())
      reflection.entry_points[index].overrides = std::move(outline.entry_points[index].overrides);
    ReflectEntryPoint(module, module.entry_points[index], reflection.entry_points[index]);
  }
  DescribeKernels(std::move(kernels), reflection);
  return reflection;
}

}  // namespace refract
