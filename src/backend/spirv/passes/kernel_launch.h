// What a kernel asks about its launch, in terms of what Vulkan has.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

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

// A private variable that an entry point must set from a hidden argument, if it reaches it.
struct LaunchVariable {
  HiddenArgument::Kind kind;
  ir::GlobalId variable;
};

ir::GlobalId AddLaunchVariable(ir::Module& module, std::vector<LaunchVariable>& variables,
                               HiddenArgument::Kind kind, std::string_view name, ir::TypeId type);

// Replaces the launch ops. With `split`, a dispatch may be only a part of the launch, so ids count
// on from its first workgroup, and the number of workgroups is the host's.
std::vector<LaunchVariable> ReadLaunchFromVariables(ir::Module& module, bool split);

}  // namespace refract::spirv
