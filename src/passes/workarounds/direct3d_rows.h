// The faults of Direct3D 12's drivers that we work round. Here a driver is identified by the maker
// of the GPU.
#pragma once

#include <initializer_list>

#include "passes/workarounds/workaround.h"

namespace refract::workarounds {

inline constexpr Workaround kNestedWaveExtremes = {
    .name = "nested_wave_extremes",
    .target = Target::kHlsl,
    .drivers = {{{Driver::kAmd}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "`WaveActiveMin` or `WaveActiveMax` of another's result crashes the driver.",
    .evidence = "Dawn's `CollapseSubgroupMinMax`.",
    .remedy = "Drops the outer one, which changes nothing.",
};

inline constexpr Workaround kWaveBroadcastHalves = {
    .name = "wave_broadcast_halves",
    .target = Target::kHlsl,
    .drivers = {{{Driver::kIntel}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "On Intel's Gen9, a broadcast of `f16` gives wrong values.",
    .evidence = "Dawn's `EnableSubgroupsIntelGen9`.",
    .remedy = "Sends the bits in a `u32`.",
};

// Every row above, in the order of the docs.
inline constexpr std::initializer_list<const Workaround*> kDirect3dRows = {&kNestedWaveExtremes,
                                                                           &kWaveBroadcastHalves};

}  // namespace refract::workarounds
