// What kind of build this is, for the code that a small build leaves out.
#pragma once

namespace refract {

// A build with neither Clang nor the tools. Only Clang makes kernels, and only the tests read IR
// text, so nothing can give this build a kernel.
#ifdef REFRACT_SHADERS_ONLY
inline constexpr bool kShadersOnly = true;
#else
inline constexpr bool kShadersOnly = false;
#endif

#ifdef __OPTIMIZE_SIZE__
inline constexpr bool kOptimizesForSize = true;
#else
inline constexpr bool kOptimizesForSize = false;
#endif

}  // namespace refract
