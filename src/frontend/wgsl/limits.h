// The limits that keep recursion shallow and work bounded for any input. docs/limits.md lists them
// for users. test/api/wgsl_limits_test.cc checks that the deepest programs fit a small stack.
#pragma once

#include <cstdint>

namespace refract::wgsl {

inline constexpr uint32_t kMaxSourceBytes = 8 << 20;
inline constexpr uint32_t kMaxNameBytes = 1024;
// Blocks, `else if` clauses, brackets and unary operators count together, because the parser
// recurses for all of them on one stack.
inline constexpr uint32_t kMaxNesting = 255;
inline constexpr uint32_t kMaxExpressionDepth = 512;  // Includes the blocks around the expression.
inline constexpr uint32_t kMaxTypeDepth = 255;
inline constexpr uint32_t kMaxParameters = 255;
inline constexpr uint32_t kMaxMembers = 16383;
inline constexpr uint32_t kMaxCaseSelectors = 16383;
inline constexpr uint64_t kMaxTypeSize = UINT32_MAX;

// Totals over a module.
inline constexpr uint32_t kMaxConvertedElements = 2'000'000;
inline constexpr uint32_t kMaxEntryPointUses = 500'000;

}  // namespace refract::wgsl
