#include "api/reflect.h"

#include <algorithm>
#include <utility>

#include "backend/common/bindings.h"
#include "backend/common/describe_interface.h"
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
    const auto& [value, role, resource, size, slot] = entry.arguments[index];
    if (role) {
      reflected.hidden_arguments.push_back({*role, resource, size, slot});
    } else {
      reflected.resources[index].slot = slot;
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

std::vector<Override> DescribeOverrides(const ir::Module& module) {
  std::vector<Override> overrides;
  overrides.reserve(module.overrides.size());
  for (const ir::Override& declared : module.overrides) {
    if (module.names.IsOwn(declared.name)) continue;  // WESL hides it from the host.
    overrides.push_back({.name = std::string(module.names[declared.name]),
                         .id = declared.id,
                         .type = DescribeScalar(declared.type),
                         .has_default = static_cast<bool>(declared.initializer)});
  }
  return overrides;
}

Reflection Outline(const ir::Module& module) {
  Reflection outline = {.overrides = DescribeOverrides(module)};
  for (const ir::EntryPoint& entry : module.entry_points) {
    outline.entry_points.push_back(
        {.name = std::string(module.names[entry.name]), .stage = entry.stage});
  }
  return outline;
}

Reflection Reflect(ir::Module& module, std::vector<Override> overrides,
                   std::vector<KernelDeclaration> kernels) {
  ir::Interface interface = std::exchange(module.interface, {});
  Reflection reflection = {.entry_points = std::move(interface.declared.entry_points),
                           .unused_resources = std::move(interface.declared.unused_resources),
                           .types = std::move(interface.declared.types),
                           .features = interface.features,
                           .overrides = std::move(overrides),
                           .strings = std::move(interface.strings),
                           .constant_data = std::move(interface.constant_data),
                           .program_data = std::move(interface.program_data),
                           .msl = interface.msl,
                           .vulkan = std::move(interface.vulkan),
                           .hlsl = interface.hlsl,
                           .glsl = std::move(interface.glsl)};
  for (size_t index = 0; index < module.entry_points.size(); ++index) {
    ReflectEntryPoint(module, module.entry_points[index], reflection.entry_points[index]);
  }
  DescribeKernels(std::move(kernels), reflection);
  return reflection;
}

}  // namespace refract
