#pragma once

#include "refract/compiler.h"

namespace refract::fuzz {

// Compiles the source through every writer. It is a finding if that meets an internal error, which
// includes invalid IR after any pass, or gives code that does not validate. The source's length
// picks the options, so that an input always meets the same ones.
void CompileForEveryTarget(const Source& source);

}  // namespace refract::fuzz
