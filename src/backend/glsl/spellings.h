#pragma once

#include "backend/text/spelling.h"

namespace refract::glsl {

// The ops that are exactly one of GLSL's operators, functions or variables, in every version.
extern const ir::OpTable<text::Spelling> kSpellings;

}  // namespace refract::glsl
