// Checks one `expect` directive against what a launch left.
#pragma once

#include <string>

#include "expect/checks.h"
#include "expect/directives.h"
#include "host/contents.h"

namespace refract::expect {

struct Finding {
  std::string problem;  // Empty if the expectation holds.
  std::string updated;  // The golden's path, if it was rewritten.
};

Finding Verify(const TestFile& file, const ExpectedValues& expected, const host::Contents& actual);

// The path of the file that the directive names, which must be a file input.
std::string PathOfValues(const TestFile& file, const ExpectedValues& expected);

}  // namespace refract::expect
