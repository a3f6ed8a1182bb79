#pragma once

#include <string>
#include <string_view>

namespace refract::expect {

// Returns the hunks that turn one text into the other, in the form that `diff -u` prints them.
std::string UnifiedDiff(std::string_view before, std::string_view after);

}  // namespace refract::expect
