// Our own <metal_stdlib>, and the parts of MSL's dialect that both the check and metal-cpu must
// turn into C++.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/embedded_file.h"

namespace refract {

// Returns the files of include/. <metal_types> must be included before any program.
EmbeddedFiles MetalHeaders();

namespace metal {

// The spellings of a program's tokens. A pragma has an empty spelling.
using Words = std::span<const std::string_view>;

// Returns the single line of text that replaces __METAL_SWIZZLES in the vector class. It declares a
// property for each swizzle that follows a `.` or `->` in the program. Declaring all 680 swizzles
// would take longer than the rest of the parse.
std::string SwizzleMembers(Words words);

// Turns a half literal such as "1.5h" into Clang's "1.5f16". Returns nothing for any other token.
std::optional<std::string> RespellHalfLiteral(std::string_view word);

// Whether the `threadgroup` at that position qualifies a variable, rather than a pointee.
bool DeclaresThreadgroupVariable(Words words, size_t position);

}  // namespace metal
}  // namespace refract
