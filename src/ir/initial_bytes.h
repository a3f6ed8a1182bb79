#pragma once

#include <cstdint>

#include "base/budget.h"
#include "ir/module.h"

namespace refract::ir {

inline void LimitInitialBytes(uint64_t bytes, Span span) {
  RequireWithin(bytes, limits::kMaxInitialBytes, "initial values take more bytes", span);
}

// How many of a known constant's bytes EncodeConstant writes. The rest are zeros.
inline uint32_t EncodedSize(const Module& module, Value constant) {
  const TypeId type = module.TypeOf(constant);
  if (!module.types[type].is_composite()) return module.types[type].size;
  const uint32_t count = module.constants[constant.constant()].operand_count;
  if (count == 0) return 0;
  return module.types.OffsetOf(type, count - 1) +
         EncodedSize(module, module.constants.Operand(constant.constant(), count - 1));
}

}  // namespace refract::ir
