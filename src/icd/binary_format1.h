// Opens the program binaries of format 1, which we no longer write. It differs from format 2 only
// in its frame: the version has 32 bits, and the checksum is XXH64.
#pragma once

#include <optional>
#include <string_view>

namespace refract::icd {

// Returns the contents, or nothing if `file` is not in format 1. Fails with CL_INVALID_BINARY if it
// is damaged.
std::optional<std::string_view> UnsealFormat1(std::string_view file);

}  // namespace refract::icd
