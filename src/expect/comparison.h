// Compares what a launch left in a buffer with what was expected.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "host/contents.h"
#include "host/value_list.h"

namespace refract::expect {

// A value passes if it is within any one of these tolerances.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
  uint32_t ulps = 0;
};

// Parses text such as "abs=1e-6 ulp=2". Throws a UsageError.
Tolerance ParseTolerance(std::string_view text);

// Throws a UsageError for a list that any contents would match.
void RequireSomeValue(const host::ValueList& expected);

bool IsClose(host::Scalar actual, host::Scalar expected, const Tolerance& tolerance);

// These describe the first few wrong elements of the buffer called `name`, or return "" if all
// match.
std::string Compare(std::string_view name, const host::Contents& actual,
                    const host::ValueList& expected, const Tolerance& tolerance);
std::string Compare(std::string_view name, const host::Contents& actual,
                    const host::Contents& expected, const Tolerance& tolerance);

}  // namespace refract::expect
