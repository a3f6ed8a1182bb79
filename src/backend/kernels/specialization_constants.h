// A size that a kernel's launch chooses is an override in the IR. It becomes a specialization
// constant in SPIR-V, an override in WGSL, and a macro in HLSL and GLSL.
#pragma once

#include <cstdint>
#include <string_view>

#include "ir/module.h"

namespace refract::kernels {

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

}  // namespace refract::kernels
