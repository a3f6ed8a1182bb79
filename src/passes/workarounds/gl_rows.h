// The faults of OpenGL's drivers that we work round. llvmpipe counts as lavapipe, whose compiler it
// shares.
#pragma once

#include <initializer_list>

#include "passes/workarounds/vulkan_rows.h"
#include "passes/workarounds/workaround.h"

namespace refract::workarounds {

inline constexpr Workaround kGlSignedOverflow = {
    .name = "gl_signed_overflow",
    .target = Target::kGlsl,
    .also_for = AlsoFor::kEveryDriver,
    .fault = "A driver may assume that signed arithmetic never overflows, though GLSL's wraps.",
    .evidence = "Tint avoids it in all its GLSL.",
    .remedy = "Computes on unsigned integers.",
};

inline constexpr Workaround kGlContinueInSwitch = {
    .name = "gl_continue_in_switch",
    .target = Target::kGlsl,
    .also_for = AlsoFor::kEveryDriver,
    .fault = "A driver may miscompile a `continue` inside a `switch`.",
    .evidence = "Tint avoids it in all its GLSL.",
    .remedy = "Sets a flag, leaves the `switch`, and continues after it.",
};

inline constexpr Workaround kGlLeadingBit = {
    .name = "gl_leading_bit",
    .target = Target::kGlsl,
    .also_for = AlsoFor::kEveryDriver,
    .fault = "A driver's `findMSB` may be wrong.",
    .evidence = "Tint avoids it in all its GLSL.",
    .remedy = "Sets the bits below the leading one, and counts them.",
};

inline constexpr Workaround kGlUniformLanes = {
    .name = "gl_uniform_lanes",
    .target = Target::kGlsl,
    .drivers = {{{.driver = Driver::kQualcomm}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "A load of one lane of a vector in a uniform block goes wrong.",
    .evidence = "Tint works round it (crbug.com/452350626).",
    .remedy = "Loads the whole vector.",
};

inline constexpr Workaround kGlArrayLengths = {
    .name = "gl_array_lengths",
    .target = Target::kGlsl,
    .drivers = {{{.driver = Driver::kImagination}, {.driver = Driver::kNvidia}}},
    .fault = "On OpenGL ES, the length of a runtime-sized array is wrong, or does not compile.",
    .evidence = "Dawn's `GLUseArrayLengthFromUniform`.",
    .remedy = "Takes each buffer's size from the host, as a hidden value.",
};

inline constexpr Workaround kGlLongLoops = {
    .name = "gl_long_loops",
    .target = Target::kGlsl,
    .drivers = kLongLoops.drivers,
    .fault = "As `long_loops`.",
    .evidence = "Run on llvmpipe 22.3.",
    .remedy = "As `long_loops`, except in ES 3.00, which has no buffer for the report.",
};

inline constexpr Workaround kGlValuesAfterLoops = {
    .name = "gl_values_after_loops",
    .target = Target::kGlsl,
    .drivers = kValuesAfterLoops.drivers,
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "As `values_after_loops`.",
    .evidence = "llvmpipe shares lavapipe's compiler, and WebGL can run on SwiftShader.",
    .remedy = "As `values_after_loops`.",
};

inline constexpr Workaround kGlDepthAtCenter = {
    .name = "gl_depth_at_center",
    .target = Target::kGlsl,
    .also_for = kDepthAtCenter.also_for,
    .spared = kDepthAtCenter.spared,
    .fault = "As `depth_at_center`.",
    .evidence = "Run on llvmpipe 22.3. The spared drivers were run only through Vulkan.",
    .remedy = "As `depth_at_center`.",
};

inline constexpr Workaround kGlInverseSines = {
    .name = "gl_inverse_sines",
    .target = Target::kGlsl,
    .drivers = {{{.driver = Driver::kLavapipe}}},
    .also_for = AlsoFor::kUnnamedDriver,
    .fault = "`asin` is less accurate than WGSL requires. GLSL promises nothing for it or `acos`.",
    .evidence = "Run on llvmpipe 22.3.",
    .remedy = "Computes both with `atan`, as WGSL defines their accuracy.",
};

// Every row above, in the order of the docs.
inline constexpr std::initializer_list<const Workaround*> kGlRows = {
    &kGlSignedOverflow, &kGlContinueInSwitch, &kGlLeadingBit,    &kGlUniformLanes, &kGlArrayLengths,
    &kGlLongLoops,      &kGlValuesAfterLoops, &kGlDepthAtCenter, &kGlInverseSines};

}  // namespace refract::workarounds
