#pragma once

#include <span>
#include <string>
#include <string_view>

namespace refract::wgsl {

// Counts the insertions, deletions, substitutions and swaps of adjacent letters that turn one word
// into the other. Neither word may be longer than 48 bytes.
size_t EditDistance(std::string_view a, std::string_view b);

// Returns text like "; did you mean 'length'?" if a candidate is close to the word, or else "".
std::string DidYouMean(std::string_view word, std::span<const std::string_view> candidates);

// Returns WGSL's name for another shading language's, such as "f32" for "float", or else "".
std::string_view WgslNameFor(std::string_view foreign);

// Joins the choices as in "f32, i32 or u32".
std::string JoinChoices(std::span<const std::string> choices);

// Returns a message like "unknown attribute 'algin'", followed by a close candidate or, if there is
// none, by all of them.
std::string UnknownWord(std::string_view kind, std::string_view word,
                        std::span<const std::string_view> candidates);

}  // namespace refract::wgsl
