// From the spelling of a type to the type.
#pragma once

#include <cstdint>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

TypeId CheckType(Context& context, ExpressionId id);

// Checks the element, the size and the depth. A count of 0 means a runtime-sized array.
TypeId MakeArray(Context& context, TypeId element, uint64_t count, Span span);
// Checks a new array or struct against the limits.
void CheckTypeLimits(Context& context, uint64_t size, uint32_t depth, Span span);

// The pointer type for an address space, a store type and an access mode, if any was written.
// It may point at a runtime-sized type wherever a buffer could hold one.
TypeId MakePointer(Context& context, ir::Space space, TypeId store_type, ExpressionId access,
                   Span span);
ir::Space CheckSpace(Context& context, ExpressionId id);

}  // namespace refract::wgsl
