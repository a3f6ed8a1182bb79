// Tells a mistyped directive from an ordinary comment. A slip must not silence a check, but
// "//@group(0)" is code that was commented out and "// @note" is documentation. So a comment counts
// only if its first word is close to a directive's name and what follows suits that directive, or
// if it stands among directives and gives values as they do.
#pragma once

#include <string_view>

#include "expect/comments.h"

namespace refract::expect {

struct Surroundings {
  std::string_view source;
  bool has_directives = false;
  bool touches_directive = false;  // There is one on the line before, or the line after.
};

// The name of the directive that the comment seems meant to be. Empty for an ordinary comment.
std::string_view FindSlip(const Comment& comment, const Surroundings& surroundings);

}  // namespace refract::expect
