// The kernels folder turns OpenCL C kernels into compute shaders, for the four targets that have no
// pointers: SPIR-V, WGSL, HLSL and GLSL. Start with the lists in this file. After them, a kernel
// has no parameters, and reads its arguments from globals that have bindings.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "backend/kernels/assign_descriptors.h"
#include "backend/kernels/bind_kernel_memory.h"
#include "backend/kernels/choose_image_formats.h"
#include "backend/kernels/compare_floats_by_equality.h"
#include "backend/kernels/connect_resources.h"
#include "backend/kernels/gather_constant_tables.h"
#include "backend/kernels/lay_out_arguments.h"
#include "backend/kernels/merge_same_buffers.h"
#include "backend/kernels/read_launch_from_variables.h"
#include "backend/kernels/resolve_kernel_pointers.h"
#include "backend/kernels/specialize_workgroup_size.h"
#include "backend/kernels/widen_division_range.h"
#include "ir/rewrite.h"
#include "passes/kernel/expand_private_atomics.h"
#include "passes/kernel/lower_sequential_order.h"
#include "passes/legalize/demote_doubles.h"
#include "passes/legalize/emulate_int64.h"
#include "passes/legalize/flatten_workgroups.h"
#include "passes/legalize/split_wide_vectors.h"
#include "passes/legalize/widen_narrow_integers.h"
#include "passes/optimize/fold_constants.h"
#include "passes/optimize/narrow_integers.h"
#include "passes/optimize/promote_locals.h"
#include "passes/optimize/remove_dead_code.h"
#include "passes/optimize/split_wide_rotations.h"
#include "passes/pointers/specialize_pointer_parameters.h"
#include "passes/workarounds/parameters.h"
#include "passes/workarounds/vulkan_rows.h"

namespace refract::kernels {

// Returns the steps of all the lists, in order.
template <size_t... kCounts>
constexpr auto Join(const std::array<ir::Step, kCounts>&... lists) {
  std::array<ir::Step, (kCounts + ...)> steps;
  auto end = steps.begin();
  ((end = std::ranges::copy(lists, end).out), ...);
  return steps;
}

inline constexpr auto kIfKernels = ir::IfHas<ir::kKernels>;

// This is for the workarounds that only make kernels faster.
template <const workarounds::Workaround& kRow>
bool IfSpeedsKernels(const ir::Module& module, const Options& options) {
  return options.optimization != Optimization::kNone && kIfKernels(module, options) &&
         IsOn(kRow, options);
}

inline bool IfDemotesDoubles(const ir::Module& /*module*/, const Options& options) {
  return options.msl_demote_doubles;
}

// Neither WebGPU nor Direct3D says how a workgroup of several rows is divided among subgroups.
inline bool IfKernelsUseSubgroups(const ir::Module& module, const Options& options) {
  return kIfKernels(module, options) && passes::IfWorkgroupsUseSubgroups(module, options);
}

// A shader is left for the driver to optimize. A kernel is tidied first, so that its pointers are
// easier to resolve, and again after the passes that leave unused code behind.
inline constexpr auto kTidyingSteps = std::to_array<ir::Step>({
    {passes::kPromoteLocals, kIfKernels},
    {passes::kFoldConstants, kIfKernels},
    {passes::kRemoveDeadCode, kIfKernels},
    {ir::kPrune},
});

// Removes what OpenCL C has and shaders lack. AssignDescriptors must have run.
inline constexpr auto kLoweringSteps =
    Join(std::to_array<ir::Step>({
             {passes::kLowerSequentialOrder},
             {passes::kSplitWideVectors},
             {kSpecializeWorkgroupSize},
             {kReadLaunchFromVariables},
         }),
         kTidyingSteps,
         std::to_array<ir::Step>({
             {kBindKernelMemory},
             {kResolveKernelPointers},
             {passes::kNarrowIntegers, kIfKernels},
         }),
         kTidyingSteps,
         std::to_array<ir::Step>({
             {kLayOutArguments},
             {passes::kSplitWideRotations, IfSpeedsKernels<workarounds::kWideRotations>},
             {passes::kWidenNarrowIntegers},
             {passes::kEmulateInt64, ir::IfFeature<Feature::kInt64, false>},
         }),
         kTidyingSteps,
         std::to_array<ir::Step>({
             {kGatherConstantTables},
             {passes::kExpandPrivateAtomics},
         }));

// The same for WGSL, HLSL and GLSL. These steps leave a shader as it is.
inline constexpr auto kLoweringStepsForText =
    Join(std::to_array<ir::Step>({
             {kMergeSameBuffers},
             {passes::kDemoteDoubles, IfDemotesDoubles},
             {kAssignDescriptors, kIfKernels},
         }),
         kLoweringSteps,
         std::to_array<ir::Step>({
             {passes::kFlattenWorkgroups, IfKernelsUseSubgroups},
             {kWidenDivisionRange, kIfKernels},
             {kCompareFloatsByEquality},
             {workarounds::kPassHandlesByPointer, kIfKernels},
             {passes::kSpecializePointerParameters, kIfKernels},
             {kChooseImageFormats},
         }));

// Those three targets list these once no further pass can drop the use of a resource.
inline constexpr auto kConnectingSteps = std::to_array<ir::Step>({
    {passes::kRemoveDeadCode, kIfKernels},
    {kConnectResources},
});

// What no writer can take after kLoweringSteps.
inline constexpr ir::Properties kLoweredProperties =
    ir::kKernelParameters | ir::kMemoryParameters | ir::kLaunchQueries | ir::kLaunchTimeSizes |
    ir::kRawPointers | ir::kGenericPointers | ir::kPrivateAtomics | ir::kSequentialOrder |
    ir::kWideVectors | ir::kNarrowIntegers | ir::kWideIntegers | ir::kLargeTables;

}  // namespace refract::kernels
