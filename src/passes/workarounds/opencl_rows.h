// The faults of OpenCL drivers that we work round.
#pragma once

#include <initializer_list>

#include "passes/workarounds/workaround.h"

namespace refract::workarounds {

inline constexpr Workaround kThreeLaneConstants = {
    .name = "three_lane_constants",
    .target = Target::kOpenCl,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault =
        "What follows a three-lane vector is misplaced, in a `constant` table or in a local "
        "variable's list of constants.",
    .evidence = "Run on driver 580.",
    .remedy = "Such a table is given as words. In a list, the vector goes through a call.",
};

inline constexpr Workaround kStructGaps = {
    .name = "struct_gaps",
    .target = Target::kOpenCl,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault =
        "Part of an array that follows a gap in a struct is lost, when it is copied out of a copy "
        "of that struct.",
    .evidence = "Run on driver 580.",
    .remedy =
        "The gap is a member. Where a WGSL `bool` would leave one, bools in memory are `uint`s.",
};

inline constexpr Workaround kSharedArrays = {
    .name = "shared_arrays",
    .target = Target::kOpenCl,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault =
        "Where a pointer moves from one private array to another in a function that is inlined, "
        "two arrays can get the same memory while both are in use.",
    .evidence = "Run on driver 580.",
    .remedy = "Such a function is not inlined.",
};

inline constexpr Workaround kWrappingCounters = {
    .name = "wrapping_counters",
    .target = Target::kOpenCl,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault =
        "A loop that ends when its counter wraps, as in `for (uint i = n - 1; i < n; --i)`, can "
        "make the wrong number of trips, or leave the wrong count.",
    .evidence = "Run on driver 580.",
    .remedy =
        "A counter that steps away from its limit goes through an empty `asm`, under `#if`, and "
        "its loop is not unrolled.",
};

inline constexpr Workaround kNarrowFactors = {
    .name = "narrow_factors",
    .target = Target::kOpenCl,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault =
        "Part of a 64-bit sum that has products of 8- or 16-bit values can be done in 32 bits, and "
        "overflow.",
    .evidence = "Run on driver 580.",
    .remedy =
        "A factor that a conversion, a mask or a shift shows to be that small goes through an "
        "empty `asm`, under `#if`.",
};

inline constexpr Workaround kConstantCycles = {
    .name = "constant_cycles",
    .target = Target::kOpenCl,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kNobody,
    .fault = "A program does not build if its constants point at each other in a cycle.",
    .evidence = "Run on driver 580.",
    .remedy =
        "Those addresses are stored as codes, and each `constant` pointer that is loaded is "
        "decoded.",
};

inline constexpr Workaround kNormalizeInfinity = {
    .name = "normalize_infinity",
    .target = Target::kOpenCl,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "`normalize` of a vector with an infinite lane gives NaN.",
    .evidence = "Run on driver 580.",
    .remedy = "The output has its own `normalize`.",
};

inline constexpr Workaround kSaturatingConversions = {
    .name = "saturating_conversions",
    .target = Target::kOpenCl,
    .drivers = {{{.driver = Driver::kNvidia}, {.driver = Driver::kPocl}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault =
        "On NVIDIA, `convert_long_sat` of a NaN is not 0. PoCL crashes or hangs on a very large "
        "constant, as in `convert_uchar_sat_rte(4.0e9f)`.",
    .evidence = "Run on NVIDIA 580 and on PoCL 3.1.",
    .remedy = "The output has its own saturating conversions.",
};

inline constexpr Workaround kLargeRint = {
    .name = "large_rint",
    .target = Target::kOpenCl,
    .drivers = {{{.driver = Driver::kPocl}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "A kernel crashes or hangs if it has the scalar `rint` of a very large constant.",
    .evidence = "Run on PoCL 3.1.",
    .remedy = "A number that is too large to have a fraction bypasses `rint`.",
};

inline constexpr Workaround kMissingFences = {
    .name = "missing_fences",
    .target = Target::kOpenCl,
    .drivers = {{{.driver = Driver::kNvidia}, {.driver = Driver::kPocl}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault =
        "NVIDIA has no fence at device scope. PoCL cannot link `atomic_work_item_fence`, and its "
        "`mem_fence` does nothing.",
    .evidence = "Run on NVIDIA 580 and on PoCL 3.1.",
    .remedy =
        "Under `#if`, a fence for the device is PTX's `membar.gl` or Clang's own. PoCL's images "
        "are plain global memory, and get no fence.",
};

inline constexpr Workaround kImageBufferQueries = {
    .name = "image_buffer_queries",
    .target = Target::kOpenCl,
    .drivers = {{{.driver = Driver::kPocl}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "`get_image_width` and the format queries do not link for `image1d_buffer_t`.",
    .evidence = "Run on PoCL 3.1.",
    .remedy = "Under `#if`, the output calls PoCL's functions for `image1d_t`.",
};

inline constexpr Workaround kIntegerAlpha = {
    .name = "integer_alpha",
    .target = Target::kOpenCl,
    .drivers = {{{.driver = Driver::kPocl}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "An integer image without an alpha channel reads an alpha of 0.",
    .evidence = "Run on PoCL 3.1.",
    .remedy = "The output looks at the channel order, and supplies the 1.",
};

// Every row above, in the order of the docs.
inline constexpr std::initializer_list<const Workaround*> kOpenClRows = {
    &kThreeLaneConstants, &kStructGaps,     &kSharedArrays,       &kWrappingCounters,
    &kNarrowFactors,      &kConstantCycles, &kNormalizeInfinity,  &kSaturatingConversions,
    &kLargeRint,          &kMissingFences,  &kImageBufferQueries, &kIntegerAlpha,
};

}  // namespace refract::workarounds
