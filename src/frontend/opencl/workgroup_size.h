#pragma once

#include "ir/builder.h"

namespace refract::opencl {

// The number of work-items in a group, as a u32.
inline ir::Value WorkgroupItemCount(ir::Builder& builder) {
  const ir::Value size = builder.Emit(ir::Op::kWorkgroupSize);
  const ir::Value area =
      builder.Emit(ir::Op::kMul, {builder.Extract(size, 0), builder.Extract(size, 1)});
  return builder.Emit(ir::Op::kMul, {area, builder.Extract(size, 2)});
}

}  // namespace refract::opencl
