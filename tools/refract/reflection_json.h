#pragma once

#include <string>

#include "refract/reflection.h"

namespace refract::tool {

// The format is in docs/reflection.md.
std::string ToJson(const Reflection& reflection, Target target);

}  // namespace refract::tool
