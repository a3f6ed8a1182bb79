#pragma once

#include "refract/compiler.h"

namespace refract::fuzz {

// Compiles the source for every target. It reports a finding on an internal error, which includes
// invalid IR after any pass, or if the output does not validate. The options depend on the source's
// length, so that an input is always compiled in the same way. They start as `options`. No file is
// read from the disk.
void CompileForEveryTarget(const Source& source, Options options = {});

}  // namespace refract::fuzz
