// Rewrites a kernel's queries about its launch, such as get_global_offset, in terms of what Vulkan
// has.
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

// Gives every entry point a workgroup size. A module has only one WorkgroupSize built-in, so unless
// all kernels require the same size, all of them take it from specialization constants.
void FixWorkgroupSize(ir::Module& module, Reflection& reflection);

// A private variable that an entry point must set from a hidden argument, if its code uses it.
struct LaunchVariable {
  HiddenArgument::Kind kind;
  ir::GlobalId variable;
};

ir::GlobalId AddLaunchVariable(ir::Module& module, std::vector<LaunchVariable>& variables,
                               HiddenArgument::Kind kind, std::string_view name, ir::TypeId type);

// Replaces the launch ops with loads of launch variables. With `split`, a dispatch may be only part
// of the launch, so we add the dispatch's first workgroup to the ids, and take the number of
// workgroups from the host.
std::vector<LaunchVariable> ReadLaunchFromVariables(ir::Module& module, bool split);

}  // namespace refract::spirv
