#pragma once

#include "refract/reflection.h"

namespace refract::host {

// The drivers trust reflection, since the compiler made it. For MSL's reflection that a person may
// have edited, this throws a UsageError unless its indices, sizes and slots agree with each other.
void RequireConsistent(const Reflection& reflection);

}  // namespace refract::host
