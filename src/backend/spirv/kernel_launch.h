// What a kernel asks about its launch, in terms of what Vulkan has.
#pragma once

#include <cstdint>
#include <string_view>

#include "ir/module.h"
#include "refract/reflection.h"

namespace refract::spirv {

inline constexpr ir::OpSet kLaunchOps = {ir::Op::kOffsetGlobalId, ir::Op::kGlobalOffset,
                                         ir::Op::kWorkDimensions};

// Specialization constants below this one are the workgroup size.
inline constexpr uint32_t kFirstFreeSpecializationId = 3;

ir::Value AddSpecializationConstant(ir::Module& module, std::string_view name, uint32_t id,
                                    uint32_t default_value);

// Gives every entry point a workgroup size. A module has one
// WorkgroupSize built-in, so unless all kernels require the same size, all are specialized.
void FixWorkgroupSize(ir::Module& module, Reflection& reflection);

// Private variables that an entry point must set from hidden arguments, if it reaches them.
struct LaunchVariables {
  ir::GlobalId global_offset, work_dimensions;
};

// Replaces the launch ops.
LaunchVariables ReadLaunchFromVariables(ir::Module& module);

}  // namespace refract::spirv
