#pragma once

#include <string>

#include "refract/reflection.h"

namespace refract::tool {

// Writes `--to header`: each of the reflection's structs for C11 and C++, with the shader's layout.
// All padding is spelled out, and assertions make the host's compiler check the result.
std::string WriteStructHeader(const Reflection& reflection);

}  // namespace refract::tool
