#pragma once

#include <string_view>

#include "ir/op.h"
#include "ir/type.h"

namespace refract::wgsl_writer {

// Returns the operator or function that is exactly the op, or nothing. For a built-in input, it
// returns the name that goes in @builtin.
std::string_view SpellingOf(ir::Op op, const ir::Type& type);

}  // namespace refract::wgsl_writer
