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
  bool touches_directive = false;  // The previous or the next line has a directive.
};

// Returns the name of the directive that the comment was probably meant to be, or "" for an
// ordinary comment.
std::string_view FindSlip(const Comment& comment, const Surroundings& surroundings);

}  // namespace refract::expect
