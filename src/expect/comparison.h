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
  // How many of a buffer's values, or of a texture's pixels, may miss all of the above.
  uint32_t outliers = 0;
  double outlier_percentage = 0;
};

// Parses text such as "abs=1e-6 ulp=2". Throws a UsageError.
Tolerance ParseTolerance(std::string_view text);

// Throws a UsageError for a list that any contents would match.
void RequireSomeValue(const host::ValueList& expected);

bool IsClose(host::Scalar actual, host::Scalar expected, const Tolerance& tolerance);

// These count the wrong elements of the buffer called `name`, and describe the first few and the
// worst. They return "" if the tolerance is met.
std::string Compare(std::string_view name, const host::Contents& actual,
                    const host::ValueList& expected, const Tolerance& tolerance);
std::string Compare(std::string_view name, const host::Contents& actual,
                    const host::Contents& expected, const Tolerance& tolerance);

}  // namespace refract::expect
