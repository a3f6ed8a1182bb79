// The faults of Vulkan drivers that we work round.
#pragma once

#include <initializer_list>

#include "passes/workarounds/workaround.h"

namespace refract::workarounds {

inline constexpr Workaround kPixelCenter = {
    .name = "pixel_center",
    .target = Target::kSpirv,
    .also_for = AlsoFor::kEveryDriver,
    .fault =
        "In a stage that runs for each sample, Vulkan gives the position of the sample, where "
        "WebGPU has the pixel's centre.",
    .evidence = "Vulkan specifies it.",
    .remedy = "Rounds `x` and `y` to the centre.",
};

inline constexpr Workaround kDepthAtCenter = {
    .name = "depth_at_center",
    .target = Target::kSpirv,
    .also_for = AlsoFor::kEveryDriver,
    .spared = {Driver::kNvidia, Driver::kSwiftShader},
    .fault = "In such a stage, the position's depth is that of the sample too.",
    .evidence = "Run on lavapipe. NVIDIA's driver 580 and SwiftShader give the centre's depth.",
    .remedy = "Moves the depth to the pixel's centre, along its derivatives.",
};

inline constexpr Workaround kSignedOverflow = {
    .name = "signed_overflow",
    .target = Target::kSpirv,
    .also_for = AlsoFor::kEveryDriver,
    .fault = "Signed arithmetic is assumed never to overflow.",
    .evidence = "Dawn avoids it on every driver.",
    .remedy = "Does wrapping arithmetic, and `abs`, on unsigned integers.",
};

inline constexpr Workaround kShuffleLanes = {
    .name = "shuffle_lanes",
    .target = Target::kSpirv,
    .also_for = AlsoFor::kEveryDriver,
    .fault =
        "A shuffle from outside the subgroup gives an undefined value, which can defeat a later "
        "bounds check.",
    .evidence = "SPIR-V specifies it; Dawn avoids it on every driver.",
    .remedy = "Keeps the source lane inside the subgroup.",
};

inline constexpr Workaround kSeveralReturns = {
    .name = "several_returns",
    .target = Target::kSpirv,
    .also_for = AlsoFor::kEveryDriver,
    .fault = "Invocations that leave a function by different returns do not run together again.",
    .evidence = "Dawn avoids it on every driver.",
    .remedy =
        "Gives each called function one return, if the module has barriers, derivatives or "
        "subgroup operations.",
};

inline constexpr Workaround kVectorQuantization = {
    .name = "vector_quantization",
    .target = Target::kSpirv,
    .also_for = AlsoFor::kEveryDriver,
    .fault = "`quantizeToF16` of a vector fails.",
    .evidence = "Dawn avoids it on every driver.",
    .remedy = "Quantizes each lane.",
};

inline constexpr Workaround kHandleParameters = {
    .name = "handle_parameters",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kQualcomm},
                 {.driver = Driver::kArm},
                 {.driver = Driver::kSwiftShader}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "A texture or sampler as a parameter gives wrong values, or fails to compile.",
    .evidence = "Dawn works round it (crbug.com/387000529).",
    .remedy = "Copies the function for each texture and sampler that it is given.",
};

inline constexpr Workaround kMatrixParameters = {
    .name = "matrix_parameters",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kQualcomm}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "A matrix that is passed by value is mishandled.",
    .evidence = "Dawn works round it (crbug.com/tint/2045).",
    .remedy = "Passes a pointer to a copy.",
};

inline constexpr Workaround kUniformLanes = {
    .name = "uniform_lanes",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kQualcomm}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "A load of one lane of a vector in a uniform buffer goes wrong.",
    .evidence = "Dawn works round it (crbug.com/452350626).",
    .remedy = "Loads the whole vector.",
};

inline constexpr Workaround kVectorMinMax = {
    .name = "vector_min_max",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kQualcomm}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "A NaN in one lane of a vector `min`, `max` or `clamp` changes other lanes.",
    .evidence = "Dawn works round it (crbug.com/407109052).",
    .remedy = "Computes each lane on its own.",
};

inline constexpr Workaround kDepthComparisons = {
    .name = "depth_comparisons",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kQualcomm}}},
    .also_for = AlsoFor::kNobody,
    .fault = "`textureSampleCompare` and its `Level` form go wrong on 2D textures.",
    .evidence = "Dawn works round it (crbug.com/469328925).",
    .remedy =
        "Unless there are levels to choose from, gathers four comparisons and blends them, as a "
        "linear filter would.",
};

inline constexpr Workaround kNormalizedBytes = {
    .name = "normalized_bytes",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kArm}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "Packing and unpacking four normalized bytes goes wrong.",
    .evidence = "Dawn works round it (crbug.com/379551588).",
    .remedy = "Does the arithmetic itself.",
};

inline constexpr Workaround kFloatSigns = {
    .name = "float_signs",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kAmdMesa, .fixed_in = {25, 3}}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "The optimizer mishandles `abs` and negation of `f16` and `f32`.",
    .evidence = "Dawn works round it (crbug.com/448294721).",
    .remedy = "Changes the sign bit with integer operations.",
};

inline constexpr Workaround kNestedSubgroupMinMax = {
    .name = "nested_subgroup_min_max",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kAmd}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "A subgroup minimum or maximum of another crashes the compiler, on Windows.",
    .evidence = "Dawn works round it (crbug.com/508265321).",
    .remedy = "Drops the outer one.",
};

inline constexpr Workaround kWideSwitches = {
    .name = "wide_switches",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kImagination}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "A `switch` goes wrong if its labels are 2³¹ or more apart.",
    .evidence = "Dawn works round it (crbug.com/443906252).",
    .remedy = "Numbers the cases from 1, and finds the number by comparing.",
};

inline constexpr Workaround kSaturatedHalves = {
    .name = "saturated_halves",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kIntelMesa}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "`saturate` of a vector of `f16` from a uniform buffer is wrong.",
    .evidence = "Dawn works round it (crbug.com/448873316).",
    .remedy = "Takes the minimum, and then the maximum.",
};

inline constexpr Workaround kBroadcastHalves = {
    .name = "broadcast_halves",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kIntel}, {.driver = Driver::kIntelMesa}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "`subgroupBroadcast` of `f16` is wrong on Gen9 GPUs.",
    .evidence = "Dawn works round it (crbug.com/42251286).",
    .remedy = "Broadcasts the bits in a `u32`.",
};

inline constexpr Workaround kWorkgroupAtomicStores = {
    .name = "workgroup_atomic_stores",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kSamsung}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "An atomic store to workgroup memory goes wrong.",
    .evidence = "Dawn works round it (crbug.com/487773864).",
    .remedy = "Exchanges instead.",
};

inline constexpr Workaround kEqualityWithZero = {
    .name = "equality_with_zero",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kSamsung, .fixed_in = {25, 0}}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "The optimizer mishandles an unsigned `x == 0`.",
    .evidence = "Dawn works round it (crbug.com/543420711).",
    .remedy = "Asks whether `x < 1`.",
};

inline constexpr Workaround kByteSwaps = {
    .name = "byte_swaps",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "Two swaps of a 16-bit integer's bytes, side by side, give garbage.",
    .evidence = "Run on driver 580.",
    .remedy = "Joins the shifted halves by adding.",
};

inline constexpr Workaround kCubeGradients = {
    .name = "cube_gradients",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault =
        "A cube texture's explicit gradient is taken as too small if a step along it ends on "
        "another face.",
    .evidence = "Run on driver 580.",
    .remedy = "Works out the level of such a sample itself.",
};

inline constexpr Workaround kSignedLeadingBit = {
    .name = "signed_leading_bit",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kLavapipe}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "`firstLeadingBit` of a negative integer can be wrong.",
    .evidence = "Run on version 26.2; 22.3 is right.",
    .remedy = "Uses the unsigned instruction.",
};

inline constexpr Workaround kUniformAddresses = {
    .name = "uniform_addresses",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kLavapipe, .since = {23, 0}}}},
    .also_for = AlsoFor::kNobody,
    .fault =
        "A device address that all invocations share is loaded from even in a branch that none "
        "takes, so `if (p) x = *p` crashes.",
    .evidence = "Run on version 26.2; 22.3 is right.",
    .remedy = "Makes every address seem to differ between invocations.",
};

inline constexpr Workaround kZerosInSums = {
    .name = "zeros_in_sums",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kLavapipe, .fixed_in = {26, 2}}}},
    .also_for = AlsoFor::kNobody,
    .fault =
        "Even under `float_controls`, `x * 0` is taken to be 0 and `x + 0` to be `x`, which loses "
        "a NaN or the sign of a zero.",
    .evidence = "Run on version 22.3; 26.2 is right.",
    .remedy = "Hides from the driver which operands are constants, in OpenCL C's kernels.",
};

inline constexpr Workaround kZerosInDivisions = {
    .name = "zeros_in_divisions",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kLavapipe}}},
    .also_for = AlsoFor::kNobody,
    .fault =
        "Even under `float_controls`, `0 / x` and `x / 0` are taken to be 0, and `dot` ignores "
        "what it multiplies by a constant 0.",
    .evidence = "Run on versions 22.3 and 26.2.",
    .remedy = "Hides from the driver which operands are constants, in OpenCL C's kernels.",
};

inline constexpr Workaround kDoubleDivision = {
    .name = "double_division",
    .target = Target::kSpirv,
    .also_for = AlsoFor::kEveryDriver,
    .spared = {Driver::kLavapipe, Driver::kNvidia},
    .fault =
        "Vulkan promises only a float's accuracy for a double's division and square root, which "
        "OpenCL rounds correctly. AMD multiplies by a reciprocal, so `49.0 / 49.0` is not 1.",
    .evidence = "Read in the machine code of AMD's Mesa 22.3. The spared drivers were measured.",
    .remedy = "OpenCL C's kernels call library functions for those, and for `rsqrt`.",
};

inline constexpr Workaround kSubnormalDoubles = {
    .name = "subnormal_doubles",
    .target = Target::kSpirv,
    .also_for = AlsoFor::kEveryDriver,
    .spared = {Driver::kNvidia},
    .fault =
        "A device without the feature `subnormals` may flush subnormal doubles, which OpenCL "
        "forbids.",
    .evidence = "Run on lavapipe 26.2. NVIDIA 580 keeps them unasked.",
    .remedy =
        "Without that feature, OpenCL C's arithmetic on doubles is [library "
        "code](opencl-builtins.md#subnormals).",
};

inline constexpr Workaround kSubnormalHalves = {
    .name = "subnormal_halves",
    .target = Target::kSpirv,
    .also_for = AlsoFor::kEveryDriver,
    .spared = {Driver::kNvidia},
    .fault =
        "A conversion may flush a subnormal half, which OpenCL forbids for `vload_half` and "
        "`vstore_half`.",
    .evidence = "Vulkan allows it. NVIDIA 580 converts every half and every float exactly.",
    .remedy = "Those functions convert with integer arithmetic.",
};

inline constexpr Workaround kLongLoops = {
    .name = "long_loops",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kLavapipe, .fixed_in = {26, 2}}}},
    .also_for = AlsoFor::kNobody,
    .fault = "Once an invocation's loops have made 65,535 trips in all, each is left early.",
    .evidence = "Run on version 22.3; 26.2 is right.",
    .remedy =
        "Nothing mends it. The code [reports it](vulkan.md#faults-in-drivers), and the launch "
        "ends in an error.",
};

inline constexpr Workaround kSubgroupsInRows = {
    .name = "subgroups_in_rows",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kLavapipe, .fixed_in = {26, 2}}}},
    .also_for = AlsoFor::kNobody,
    .fault =
        "Each row of a workgroup starts a new subgroup, and partly filled ones are not counted. "
        "So `get_sub_group_size` and `num_subgroups` are wrong.",
    .evidence = "Run on version 22.3; 26.2 is right.",
    .remedy =
        "If the code uses subgroups, declares the workgroup as one row, and computes the ids and "
        "the count.",
};

inline constexpr Workaround kValuesAfterLoops = {
    .name = "values_after_loops",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kSwiftShader},
                 {.driver = Driver::kLavapipe, .fixed_in = {26, 2}}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault =
        "A value that a loop loads and later code uses is lost if other invocations stay in the "
        "loop for longer.",
    .evidence = "Run on SwiftShader and lavapipe 22.3; 26.2 is right.",
    .remedy =
        "Starts each loop with an exit that is never taken, unless it starts by testing a counter "
        "or its countdown.",
};

inline constexpr Workaround kNullVectors = {
    .name = "null_vectors",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kSwiftShader}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "A bitwise operation on a constant and a swizzle of `OpConstantNull` gives zeros.",
    .evidence = "Run on SwiftShader.",
    .remedy =
        "Spells out the zeros of a constant that holds vectors of integers, up to 256 elements.",
};

inline constexpr Workaround kWrappingLoops = {
    .name = "wrapping_loops",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault =
        "A loop that ends when its counter wraps, as in `for (uint i = 3; i < 4294967195; --i)`, "
        "can make too many trips.",
    .evidence = "Run on driver 580.",
    .remedy =
        "A loop whose counter steps away from its limit is marked `DontUnroll`. In compute stages, "
        "the step is also hidden from the driver.",
};

inline constexpr Workaround kHalfRoundTrips = {
    .name = "half_round_trips",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault =
        "A float that is converted to a half and back is not rounded, even with `NoContraction`.",
    .evidence = "Run on driver 580.",
    .remedy = "Hides the half's bits from the driver.",
};

inline constexpr Workaround kStridedLoops = {
    .name = "strided_loops",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kNobody,
    .fault =
        "A loop whose step is not a constant is never unrolled, so each trip waits for memory.",
    .evidence = "Read in the machine code of driver 580.",
    .remedy = "Unrolls such a loop four or eight times, in OpenCL C's kernels.",
};

inline constexpr Workaround kWideRotations = {
    .name = "wide_rotations",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kNvidia}}},
    .also_for = AlsoFor::kNobody,
    .fault = "Rotating a 64-bit integer takes more instructions than the two that it needs.",
    .evidence = "Read in the machine code of driver 580.",
    .remedy = "Computes each half of the result with one shift.",
};

inline constexpr Workaround kIndexedTextures = {
    .name = "indexed_textures",
    .target = Target::kSpirv,
    .drivers = {{{.driver = Driver::kSwiftShader}}},
    .also_for = AlsoFor::kNobody,
    .fault =
        "The size of a texture in a binding array is that of one invocation's element, when "
        "neighbors choose different ones.",
    .evidence = "Run on SwiftShader.",
    .remedy =
        "Indexes the array by [a `switch`](wgsl-extensions.md#binding-arrays), which changes its "
        "bindings.",
};

// Every row above, in the order of the docs.
inline constexpr std::initializer_list<const Workaround*> kVulkanRows = {
    &kPixelCenter,      &kDepthAtCenter,         &kSignedOverflow,   &kShuffleLanes,
    &kSeveralReturns,   &kVectorQuantization,    &kHandleParameters, &kMatrixParameters,
    &kUniformLanes,     &kVectorMinMax,          &kDepthComparisons, &kNormalizedBytes,
    &kFloatSigns,       &kNestedSubgroupMinMax,  &kWideSwitches,     &kSaturatedHalves,
    &kBroadcastHalves,  &kWorkgroupAtomicStores, &kEqualityWithZero, &kByteSwaps,
    &kCubeGradients,    &kSignedLeadingBit,      &kUniformAddresses, &kZerosInSums,
    &kZerosInDivisions, &kDoubleDivision,        &kSubnormalDoubles, &kSubnormalHalves,
    &kLongLoops,        &kValuesAfterLoops,      &kNullVectors,      &kWrappingLoops,
    &kHalfRoundTrips,   &kStridedLoops,          &kWideRotations,    &kSubgroupsInRows,
    &kIndexedTextures,
};

}  // namespace refract::workarounds
