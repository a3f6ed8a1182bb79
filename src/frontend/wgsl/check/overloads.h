// Overload resolution for the builtins whose types an ir::Signature describes.
#pragma once

#include <string>

#include "frontend/wgsl/check/context.h"
#include "ir/op_table.h"

namespace refract::wgsl {

// Picks the signature's type T by conversion rank, converts the arguments to match, and returns the
// result's type. If no overload fits, returns no type and leaves the arguments unchanged.
TypeId TryOverloads(Context& context, const Call& call, const ir::Signature& signature);

// Like TryOverloads, but reports an error that lists the candidates if none fits.
TypeId ResolveOverload(Context& context, const Call& call, const ir::Signature& signature);

// Returns text like "dot(T, T) -> S, where T is vecN<S> and S is f32, f16, i32 or u32".
std::string DescribeSignature(const Call& call, const ir::Signature& signature);

// Reports the argument types, with a note for each candidate.
[[noreturn]] void FailOverload(Context& context, const Call& call,
                               std::initializer_list<std::string> candidates);

}  // namespace refract::wgsl
