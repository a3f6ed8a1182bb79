// memcpy and memset. Each pointer must be aligned for its pointee type. Sizes are in bytes.
#pragma once

#include "ir/builder.h"

namespace refract::opencl {

// Casts the pointer to point to bytes, so that nothing is assumed about its alignment.
ir::Value AsBytes(ir::Builder& builder, ir::Value pointer);

void CopyMemory(ir::Builder& builder, ir::Value to, ir::Value from, ir::Value size);
// Each byte becomes the low byte of `value`.
void FillMemory(ir::Builder& builder, ir::Value to, ir::Value value, ir::Value size);

}  // namespace refract::opencl
