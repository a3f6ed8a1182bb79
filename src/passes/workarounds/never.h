#pragma once

#include <cstdint>

#include "ir/builder.h"

namespace refract::workarounds {

// A bool that is false, though a driver cannot know it: no dispatch has that many workgroups. It
// goes at the start of the function, which only compute stages may call.
inline ir::Value EmitNever(ir::Builder b) {
  b.MoveToStart(ir::Function::body());
  const ir::Value id = b.Extract(b.Emit(ir::Op::kWorkgroupId), 0);
  return b.Named("never", b.Emit(ir::Op::kEq, {id, b.U32(UINT32_MAX)}));
}

}  // namespace refract::workarounds
