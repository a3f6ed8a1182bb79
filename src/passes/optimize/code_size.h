// The measure of size by which inlining and unrolling decide whether to copy code.
#pragma once

#include <cstdint>

#include "ir/module.h"

namespace refract::passes {

// Each of those two passes stops copying once it has added this much to a module.
inline constexpr uint64_t kMaxGrowth = 50'000;

// Most instructions count as 1. A driver will inline a call, and each copy of a variable takes
// private memory, of which a device has little.
inline uint64_t SizeOf(const ir::Module& module, const ir::Function& function, InstId inst) {
  constexpr uint64_t kSizeOfCall = 16;
  if (function.op(inst) == Op::kCall) return kSizeOfCall;
  if (function.op(inst) != Op::kVar) return 1;
  return 1 + (module.types[module.types.Pointee(function[inst].type)].size / sizeof(uint32_t));
}

}  // namespace refract::passes
