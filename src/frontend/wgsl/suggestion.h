#pragma once

#include <span>
#include <string>
#include <string_view>

namespace refract::wgsl {

// The insertions, deletions, substitutions and swaps of neighbors that turn one word into the
// other. Neither may be longer than 48 bytes.
size_t EditDistance(std::string_view a, std::string_view b);

// "; did you mean 'length'?" if a candidate is close to the word, or else nothing.
std::string DidYouMean(std::string_view word, std::span<const std::string_view> candidates);

// "f32, i32 or u32"
std::string JoinChoices(std::span<const std::string> choices);

// "unknown attribute 'algin'", then a close candidate or else the list of them all.
std::string UnknownWord(std::string_view kind, std::string_view word,
                        std::span<const std::string_view> candidates);

}  // namespace refract::wgsl
