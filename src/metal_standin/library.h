// Our own <metal_stdlib>, and the parts of MSL's dialect that both the check and metal-cpu must
// turn into C++.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/embedded_file.h"

namespace refract {

// The files of include/. A program must be preceded by <metal_types>.
EmbeddedFiles MetalHeaders();

namespace metal {

// The spellings of a program's tokens. That of a pragma is empty.
using Words = std::span<const std::string_view>;

// What replaces __METAL_SWIZZLES in the vector class: a property for each swizzle that follows a
// `.` or `->` in the program. Declaring all 680 would cost more than the rest of the parse. It is
// one line.
std::string SwizzleMembers(Words words);

// "1.5f16" for "1.5h", and nothing for any other token.
std::optional<std::string> RespellHalfLiteral(std::string_view word);

// Whether the `threadgroup` at that position qualifies a variable, rather than a pointee.
bool DeclaresThreadgroupVariable(Words words, size_t position);

}  // namespace metal
}  // namespace refract
