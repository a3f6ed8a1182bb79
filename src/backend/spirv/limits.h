// SPIR-V's universal limits. A module that exceeds one is not valid, so we refuse it.
#pragma once

#include <cstddef>
#include <string_view>

#include "base/span.h"
#include "ir/module.h"

namespace refract::spirv {

inline constexpr size_t kMaxIdBound = 4'194'303;
inline constexpr size_t kMaxGlobalVariables = 65'535;
inline constexpr size_t kMaxLocalVariables = 524'287;
inline constexpr size_t kMaxMembers = 16'383;
inline constexpr size_t kMaxSwitchLabels = 16'383;
inline constexpr size_t kMaxParameters = 255;
inline constexpr size_t kMaxNesting = 1023;  // The depth of control flow.
inline constexpr size_t kMaxIndices = 255;
inline constexpr size_t kMaxStructDepth = 255;
// An instruction has at most 65,535 words, and its opcode, type and result take three of them.
inline constexpr size_t kMaxOperands = 65'532;
// Each location has four components, which must be numbered in 32 bits.
inline constexpr size_t kMaxLocation = 0x3FFF'FFFF;

[[noreturn]] void RefuseMoreThan(size_t limit, std::string_view whole, std::string_view parts,
                                 Span span);

// The refusal reads "SPIR-V allows `whole` at most `limit` `parts`".
inline void RequireAtMost(size_t count, size_t limit, std::string_view whole,
                          std::string_view parts, Span span) {
  if (count > limit) RefuseMoreThan(limit, whole, parts, span);
}

// Checks the limits that no single instruction shows: the number of variables, and the nesting of
// structs.
void CheckModuleLimits(const ir::Module& module, size_t built_in_variables);

}  // namespace refract::spirv
