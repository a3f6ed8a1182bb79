#pragma once

#include <string>
#include <string_view>

namespace refract::fuzz {

// Replaces a word, a number, an operator, a bracketed group or a statement with another of its
// kind. Unlike a change of random bytes, that often leaves a program that still parses. It
// remembers some pieces of earlier inputs, so that they can move from one program to another.
std::string MutateTokens(std::string_view text, unsigned seed);

}  // namespace refract::fuzz
