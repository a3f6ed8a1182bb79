// bufferView, bufferArrayView and bufferLength. buffer_views.h says what they leave in the IR.
#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

Operand CheckBufferView(Context& context, const Call& call);
Operand CheckBufferArrayView(Context& context, const Call& call);
Operand CheckBufferLength(Context& context, const Call& call);

// Fails if the buffer is too small, or leaves that to the pipeline if overrides decide. For a
// parameter, each call checks it again.
void RequireBufferSize(Context& context, const Operand& pointer, ViewedBytes needed, Span span);

// Whether a pointer to a buffer may be passed as a pointer to a smaller or an unsized one.
bool NarrowsBuffer(const Context& context, TypeId argument, TypeId parameter);

}  // namespace refract::wgsl
