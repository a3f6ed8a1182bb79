// Finds slips, which are mistyped directives such as "// @expect out = 1". A slip must not silently
// turn a check off. But "//@group(0)" is commented-out code and "// @note" is documentation, and
// neither may be reported. So a comment is a slip only in two cases: its first word is close to a
// directive's name and the rest suits that directive, or it is next to a directive and assigns
// values as directives do.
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
