#pragma once

#include <string_view>

#include "backend/text/spelling.h"

namespace refract::hlsl {

// How HLSL writes each op that it has, leaving aside doubles and bools.
extern const ir::OpTable<text::Spelling> kSpellings;

// Returns the operator or function that is exactly this op on this type, or nothing.
std::string_view SpellingOf(ir::Op op, const ir::Type& type);

// Whether ExpandOps must leave the op to the writer, or to AddPolyfills.
bool IsNative(ir::Op op, const ir::Type& type);

}  // namespace refract::hlsl
