#pragma once

#include <span>

#include "format.h"
#include "functions.h"
#include "samples.h"

namespace refract::ulp {

struct WorstError {
  // The error is infinite for a wrong NaN, infinity or sign of zero. If the function must be
  // correctly rounded, the error is measured from the rounded value and not from the exact one.
  double ulp = 0;
  Sample sample;
  double result = 0, expected = 0;
};

// Compares each result with MPFR's. If subnormals may be flushed, it skips samples with a subnormal
// argument, and accepts zero for a subnormal result.
WorstError FindWorstError(const Function& function, const Format& format, bool flushes,
                          std::span<const Sample> samples, std::span<const double> results);

}  // namespace refract::ulp
