#pragma once

#include <span>

#include "format.h"
#include "functions.h"
#include "samples.h"

namespace refract::ulp {

struct WorstError {
  // Infinite for a wrong NaN, infinity or sign of zero. Where the function must be correctly
  // rounded, it is measured from the rounded value.
  double ulp = 0;
  Sample sample;
  double result = 0, expected = 0;
};

// Compares each result with MPFR's. If subnormals may be flushed, samples that have one are
// passed over, and a result that would be one may be zero.
WorstError FindWorstError(const Function& function, const Format& format, bool flushes,
                          std::span<const Sample> samples, std::span<const double> results);

}  // namespace refract::ulp
