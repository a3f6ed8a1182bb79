// memcpy and memset. A pointer is aligned for what it points to, and a size is in bytes.
#pragma once

#include "ir/builder.h"

namespace refract::opencl {

// The same address, with nothing known of its alignment.
ir::Value AsBytes(ir::Builder& builder, ir::Value pointer);

void CopyMemory(ir::Builder& builder, ir::Value to, ir::Value from, ir::Value size);
// Each byte becomes the low byte of `value`.
void FillMemory(ir::Builder& builder, ir::Value to, ir::Value value, ir::Value size);

}  // namespace refract::opencl
