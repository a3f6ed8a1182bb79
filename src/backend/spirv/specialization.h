// In the SPIR-V back end, an override in the IR stands for one of Vulkan's specialization
// constants.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "ir/module.h"

namespace refract::spirv {

// Specialization constants below this one are the workgroup size.
inline constexpr uint32_t kFirstFreeSpecializationId = 3;

inline ir::Value AddSpecializationConstant(ir::Module& module, std::string_view name, uint32_t id,
                                           uint32_t default_value) {
  module.overrides.push_back({.name = module.names.Intern(name),
                              .type = ir::kU32,
                              .id = id,
                              .initializer = module.U32(default_value)});
  return module.OverrideValue(static_cast<uint32_t>(module.overrides.size() - 1));
}

inline bool HasSpecializedSize(const ir::Module& module, const ir::EntryPoint& entry) {
  return std::ranges::any_of(entry.workgroup_size,
                             [&](ir::Value side) { return module.IsSymbolic(side); });
}

// The built-in WorkgroupSize lets a host specialize one size, which every entry point then has. If
// that will not do, each needs the mode LocalSizeId of Vulkan 1.3.
inline bool NeedsSizeIds(const ir::Module& module) {
  const auto first = std::ranges::find_if(module.entry_points, [&](const ir::EntryPoint& entry) {
    return HasSpecializedSize(module, entry);
  });
  return first != module.entry_points.end() &&
         std::ranges::any_of(module.entry_points, [&](const ir::EntryPoint& entry) {
           return entry.stage == Stage::kCompute && entry.workgroup_size != first->workgroup_size;
         });
}

}  // namespace refract::spirv
