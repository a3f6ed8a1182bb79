// In the SPIR-V back end, an override in the IR stands for one of Vulkan's specialization
// constants.
#pragma once

#include <algorithm>

#include "ir/module.h"

namespace refract::spirv {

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
