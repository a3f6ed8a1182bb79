// Resolves a type as it is written, such as `array<vec2f, 4>`, to a TypeId.
#pragma once

#include <cstdint>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

TypeId CheckType(Context& context, ExpressionId id);

// Checks the element, the size and the depth. A count of 0 means a runtime-sized array.
TypeId MakeArray(Context& context, TypeId element, uint64_t count, Span span);
TypeId MakeSubgroupMatrix(Context& context, ir::MatrixUse use, TypeId component, uint32_t columns,
                          uint32_t rows, Span span);
// Checks a new array or struct against the limits.
void CheckTypeLimits(Context& context, uint64_t size, uint32_t depth, Span span);

// Returns the pointer type for an address space, a store type and an access mode. `access` is
// absent if the source gives none. The store type may be runtime-sized in any space that can hold a
// buffer.
TypeId MakePointer(Context& context, ir::Space space, TypeId store_type, ExpressionId access,
                   Span span);
ir::Space CheckSpace(Context& context, ExpressionId id);
bool CheckIsColumnMajor(Context& context, ExpressionId id);

}  // namespace refract::wgsl
