// The builtins on atomic<f32>. Few devices have float atomics, so we build them from integer
// atomics on the float's bits, which every target has.
#pragma once

#include "frontend/wgsl/check/context.h"
#include "frontend/wgsl/check/operand.h"

namespace refract::wgsl {

// Whether the first argument points to an atomic<f32>.
bool IsFloatAtomicCall(const Context& context, const Call& call);

Operand CheckFloatAtomic(Context& context, const Call& call);

}  // namespace refract::wgsl
