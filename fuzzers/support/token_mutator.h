#pragma once

#include <string>
#include <string_view>

namespace refract::fuzz {

// Changes a word, a number, an operator, a bracketed group or a statement, for another of its kind.
// Unlike a change of bytes, that often leaves a program which gets past the parser. It remembers
// some pieces of earlier inputs, so they travel from one program to another.
std::string MutateTokens(std::string_view text, unsigned seed);

}  // namespace refract::fuzz
