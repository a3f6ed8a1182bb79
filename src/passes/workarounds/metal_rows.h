// The faults of Metal's compilers and drivers that we work round. Here a driver is identified by
// the maker of the GPU, and its version is the version of macOS.
#pragma once

#include <initializer_list>

#include "passes/workarounds/workaround.h"

namespace refract::workarounds {

inline constexpr Workaround kFatalWarnings = {
    .name = "fatal_warnings",
    .target = Target::kMsl,
    .also_for = AlsoFor::kEveryDriver,
    .fault = "Some drivers report a warning, as of an unused variable, as a failure to compile.",
    .evidence = "Dawn avoids it on every Metal device.",
    .remedy = "Turns off `-Wall` with a pragma.",
};

inline constexpr Workaround kSwitchReturn = {
    .name = "switch_return",
    .target = Target::kMsl,
    .also_for = AlsoFor::kEveryDriver,
    .fault = "A `return` directly in a `switch` can crash Metal's compiler service.",
    .evidence = "Dawn avoids it on every Metal device.",
    .remedy = "Puts the `return` under a test of a volatile zero.",
};

inline constexpr Workaround kU32Division = {
    .name = "u32_division",
    .target = Target::kMsl,
    .drivers = {{{Driver::kApple, {}, {26, 7}}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "Before macOS 26.6.1, some divisions and remainders of `u32` are miscompiled.",
    .evidence = "Dawn's `MetalFixU32DivMod`.",
    .remedy =
        "Adds a volatile zero to the dividend, unless the divisor is a constant power of two.",
};

inline constexpr Workaround kCubeGradientLanes = {
    .name = "cube_gradient_lanes",
    .target = Target::kMsl,
    .drivers = {{{Driver::kApple}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "Sampling a cube texture ignores one component of each explicit gradient.",
    .evidence = "SPIRV-Cross's `agx_manual_cube_grad_fixup`.",
    .remedy = "Samples at the level that the gradients select, and so without anisotropy.",
};

inline constexpr Workaround kStoresAfterDiscard = {
    .name = "stores_after_discard",
    .target = Target::kMsl,
    .drivers = {{{Driver::kApple}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "A discarded fragment goes on writing to buffers and textures.",
    .evidence = "SPIRV-Cross's `check_discarded_frag_stores`.",
    .remedy = "Sets a flag at the `discard`, and skips the writes if it is set.",
};

inline constexpr Workaround kWorkgroupBools = {
    .name = "workgroup_bools",
    .target = Target::kMsl,
    .drivers = {{{Driver::kAmd}, {Driver::kIntel}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "Bools in threadgroup memory go wrong.",
    .evidence = "Dawn's `MetalReplaceWorkgroupBoolWithU32`.",
    .remedy = "Stores them as `uint`.",
};

inline constexpr Workaround kBoolLaneStores = {
    .name = "bool_lane_stores",
    .target = Target::kMsl,
    .drivers = {{{Driver::kIntel}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "A store to a lane of a bool vector goes wrong if the lane is chosen at run time.",
    .evidence = "Dawn's `MetalPolyfillBoolVecDynamicStore`.",
    .remedy = "Stores the whole vector, through a `select`.",
};

inline constexpr Workaround kHalfTables = {
    .name = "half_tables",
    .target = Target::kMsl,
    .drivers = {{{Driver::kIntel}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "A constant at program scope cannot hold `half`.",
    .evidence = "Dawn's `MetalDisableModuleConstantF16`.",
    .remedy = "Defines the table by its bits, as `ushort`.",
};

inline constexpr Workaround kHalfTanh = {
    .name = "half_tanh",
    .target = Target::kMsl,
    .drivers = {{{Driver::kAmd}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "`tanh` of a `half` is wrong.",
    .evidence = "Dawn's `MetalPolyfillTanhF16`.",
    .remedy = "Computes it as a `float`.",
};

inline constexpr Workaround kSubnormalClamp = {
    .name = "subnormal_clamp",
    .target = Target::kMsl,
    .drivers = {{{Driver::kAmd}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "`clamp` is inexact for subnormal floats.",
    .evidence = "Dawn's `MetalPolyfillClampFloat`.",
    .remedy = "Uses `min` and `max`.",
};

inline constexpr Workaround kNestedSimdExtremes = {
    .name = "nested_simd_extremes",
    .target = Target::kMsl,
    .drivers = {{{Driver::kAmd}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "`simd_min` or `simd_max` of another's result crashes the driver.",
    .evidence = "Dawn's `CollapseSubgroupMinMax`.",
    .remedy = "Drops the outer one, which changes nothing.",
};

// Every row above, in the order of the docs.
inline constexpr std::initializer_list<const Workaround*> kMetalRows = {
    &kFatalWarnings,      &kSwitchReturn,   &kU32Division,       &kCubeGradientLanes,
    &kStoresAfterDiscard, &kWorkgroupBools, &kBoolLaneStores,    &kHalfTables,
    &kHalfTanh,           &kSubnormalClamp, &kNestedSimdExtremes};

}  // namespace refract::workarounds
