// What keeps recursion shallow, whatever the input. docs/wgsl.md lists these for users.
#pragma once

#include <cstdint>

namespace refract::wgsl {

inline constexpr uint32_t kMaxStatementDepth = 255;  // Each `else if` counts as a level.
inline constexpr uint32_t kMaxBracketDepth = 255;    // Within an expression.
inline constexpr uint32_t kMaxExpressionDepth = 512;
inline constexpr uint32_t kMaxTypeDepth = 255;
inline constexpr uint32_t kMaxParameters = 255;
inline constexpr uint32_t kMaxMembers = 16383;
inline constexpr uint32_t kMaxCaseSelectors = 16383;
inline constexpr uint32_t kMaxBufferSpecializations = 4096;
inline constexpr uint64_t kMaxTypeSize = UINT32_MAX;

}  // namespace refract::wgsl
