#pragma once

#include <string>
#include <string_view>

#include "expect/directives.h"

namespace refract::expect {

// Compares what a launch of `file` reported with its `fault` directives. Returns a description of
// the differences, or "" if there are none.
std::string CompareFaults(const Run& run, std::string_view faults, const std::string& file);

}  // namespace refract::expect
