// The IR as text, for debugging and for tests. It is not a stable format. docs/ir.md has the
// syntax.
#pragma once

#include <string>

#include "base/source_set.h"
#include "ir/module.h"

namespace refract::ir {

std::string Print(const Module& module);
std::string Print(const Module& module, FunctionId function);
std::string PrintType(const Module& module, TypeId type);
// Spells a scalar, a vector or a matrix for use in an identifier, as in "f32", "u8x4" or "f16x2x3".
std::string TypeInName(const Module& module, TypeId type);
std::string PrintConstant(const Module& module, Value constant);

// Throws a Refusal at the first syntax error. It does not validate.
Module Parse(const SourceFile& file);

}  // namespace refract::ir
