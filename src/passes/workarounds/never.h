#pragma once

#include <algorithm>
#include <cstdint>

#include "ir/builder.h"

namespace refract::workarounds {

inline bool HasOnlyComputeStages(const ir::Module& module) {
  return std::ranges::all_of(module.entry_points, [](const ir::EntryPoint& entry) {
    return entry.stage == Stage::kCompute;
  });
}

// Emits a condition that is always false, although a driver cannot know that. It compares the
// workgroup id with a number that no dispatch reaches. The code goes at the start of the function,
// and is valid only in a compute stage.
inline ir::Value EmitNever(ir::Builder b) {
  b.MoveToStart(ir::Function::body());
  const ir::Value id = b.Extract(b.Emit(ir::Op::kWorkgroupId), 0);
  return b.Named("never", b.Emit(ir::Op::kEq, {id, b.U32(UINT32_MAX)}));
}

}  // namespace refract::workarounds
