#pragma once

#include "refract/reflection.h"

namespace refract::host {

// The drivers trust reflection, because the compiler normally makes it. A person may have edited
// MSL's reflection, so this throws a UsageError unless its indices, sizes and slots are consistent.
void RequireConsistent(const Reflection& reflection);

}  // namespace refract::host
