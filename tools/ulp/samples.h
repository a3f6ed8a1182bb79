#pragma once

#include <cstddef>
#include <vector>

#include "format.h"
#include "functions.h"

namespace refract::ulp {

// Arguments that the function does not read are 0.
struct Sample {
  double x = 0, y = 0, z = 0;
  int n = 0;
};

// Returns every combination of the special values, and then `count` pseudorandom samples. Those
// cover the whole range, but are denser where functions are hard to get right. They are the same on
// every run.
std::vector<Sample> ChooseSamples(const Function& function, const Format& format, size_t count);

}  // namespace refract::ulp
