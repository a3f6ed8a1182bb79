// bufferView, bufferArrayView and bufferLength. buffer_views.h says what they leave in the IR.
#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

Operand CheckBufferView(Context& context, const Call& call);
Operand CheckBufferArrayView(Context& context, const Call& call);
Operand CheckBufferLength(Context& context, const Call& call);

// Fails if the buffer is too small. If overrides decide either size, the check waits for pipeline
// creation. If the buffer is a parameter, each call repeats the check on its argument.
void RequireBufferSize(Context& context, const Operand& pointer, ViewedBytes needed, Span span);

// Whether a pointer to a buffer may be passed as a pointer to a smaller or an unsized one.
bool NarrowsBuffer(const Context& context, TypeId argument, TypeId parameter);

}  // namespace refract::wgsl
