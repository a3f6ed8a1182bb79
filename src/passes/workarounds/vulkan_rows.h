// The faults of Vulkan drivers that we work round.
#pragma once

#include <initializer_list>

#include "passes/workarounds/workaround.h"

namespace refract::workarounds {

inline constexpr Workaround kByteSwaps = {
    .name = "byte_swaps",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "Two swaps of a 16-bit integer's bytes, side by side, give garbage.",
    .evidence = "Run on driver 580.",
    .remedy = "The two shifted halves are added, not joined by a bitwise operation.",
};

// Every row above, in the order of the docs.
inline constexpr std::initializer_list<const Workaround*> kVulkanRows = {
    &kByteSwaps,
};

}  // namespace refract::workarounds
