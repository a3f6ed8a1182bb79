// The limits on one unit of OpenCL C or MSL. docs/limits.md explains each of them.
#pragma once

#include <cstdint>

namespace refract::clang_limits {

// The preprocessor.
inline constexpr uint64_t kMaxSourceBytes = uint64_t{64} << 20;  // A file counts at each inclusion.
inline constexpr uint64_t kMaxIncludes = 32'768;
inline constexpr uint64_t kMaxIncludeDepth = 128;
inline constexpr uint64_t kMaxWordBytes = uint64_t{1} << 19;
inline constexpr uint64_t kMaxMacroTokens = uint64_t{1} << 22;
inline constexpr uint64_t kMaxMacroArgumentDepth = 256;
inline constexpr uint64_t kMaxConditionTokens = 32'768;

// The parser.
inline constexpr uint64_t kMaxTokens = uint64_t{1} << 22;
inline constexpr uint64_t kMaxSyntaxBytes = uint64_t{512} << 20;
inline constexpr uint64_t kMaxNumberBytes = 4096;
inline constexpr uint64_t kMaxBracketDepth = 2048;
inline constexpr uint64_t kMaxStatementDepth = 1024;
inline constexpr uint64_t kMaxExpressionDepth = 8192;
inline constexpr uint64_t kMaxChoiceDepth = 16;
inline constexpr uint64_t kMaxTypeDepth = 1024;
inline constexpr uint64_t kMaxTypeParts = uint64_t{1} << 18;
inline constexpr uint64_t kMaxDesignatedElements = uint64_t{1} << 20;
inline constexpr uint64_t kMaxCandidates = uint64_t{1} << 22;

// Lowering.
inline constexpr uint64_t kMaxLinkedStructs = 1024;
inline constexpr uint64_t kMaxAddressChain = 1024;
inline constexpr uint64_t kMaxCaseRange = 1024;
inline constexpr uint64_t kMaxImageCallDepth = 1024;
inline constexpr uint64_t kMaxImageCopies = 256;  // Per function.

// Messages.
inline constexpr uint64_t kMaxErrors = 20;
inline constexpr uint64_t kMaxWarnings = 100;
inline constexpr uint64_t kMaxNotes = 64;  // Per error or warning.

}  // namespace refract::clang_limits
