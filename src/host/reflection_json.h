#pragma once

#include <string_view>

#include "refract/reflection.h"

namespace refract::host {

// Reads the JSON that ToJson gives for MSL, and ignores keys that it does not know. It throws a
// UsageError that names the key at fault. The values are not checked against each other.
Reflection ParseMslReflection(std::string_view json);

}  // namespace refract::host
