// The faults of implementations of WebGPU.
#pragma once

#include <initializer_list>

#include "passes/workarounds/workaround.h"

namespace refract::workarounds {

inline constexpr Workaround kUnzeroedWorkgroups = {
    .name = "unzeroed_workgroups",
    .target = Target::kWgsl,
    .drivers = {{{.driver = Driver::kWgpu}}},
    .fault = "wgpu-native does not zero workgroup memory, though WGSL promises that.",
    .evidence = "Run on wgpu-native 27.",
    .remedy = "Each entry point zeroes the memory itself.",
};

inline constexpr Workaround kStandardUniformLayout = {
    .name = "standard_uniform_layout",
    .target = Target::kWgsl,
    .drivers = {{{.driver = Driver::kWgpu}}},
    .fault = "wgpu lacks `uniform_buffer_standard_layout`.",
    .evidence = "Run on wgpu-native 27.",
    .remedy = "A buffer that needs it is declared as words, and the module clamps its indices.",
};

inline constexpr Workaround kHalfBitcasts = {
    .name = "half_bitcasts",
    .target = Target::kWgsl,
    .drivers = {{{.driver = Driver::kWgpu}}},
    .fault = "wgpu refuses a `bitcast` between halves and words.",
    .evidence = "Run on wgpu-native 27.",
    .remedy = "The output calls `pack2x16float` or `unpack2x16float`.",
};

inline constexpr Workaround kUniformAtomicLoads = {
    .name = "uniform_atomic_loads",
    .target = Target::kWgsl,
    .drivers = {{{.driver = Driver::kWgpu}}},
    .fault = "wgpu refuses `workgroupUniformLoad` of an atomic.",
    .evidence = "Run on wgpu-native 27.",
    .remedy =
        "It becomes a load between barriers, which other implementations do not take to be "
        "uniform.",
};

inline constexpr Workaround kWgpuSubgroupsInRows = {
    .name = "wgpu_subgroups_in_rows",
    .target = Target::kWgsl,
    .drivers = {{{.driver = Driver::kWgpu}}},
    .fault =
        "wgpu refuses a subgroup's ids in a workgroup of several rows. Over lavapipe 22.3, its "
        "`num_subgroups` is wrong.",
    .evidence = "Run on wgpu-native 27.",
    .remedy = "As `subgroups_in_rows`.",
};

// Every row above, in the order of the docs.
inline constexpr std::initializer_list<const Workaround*> kWebGpuRows = {
    &kUnzeroedWorkgroups, &kStandardUniformLayout, &kHalfBitcasts, &kUniformAtomicLoads,
    &kWgpuSubgroupsInRows};

}  // namespace refract::workarounds
