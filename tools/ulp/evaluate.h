#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "format.h"
#include "runtime/device.h"
#include "samples.h"

namespace refract::ulp {

// Compiles an expression in the form of Function::expression, and runs it on each sample.
std::vector<double> Evaluate(runtime::Device& device, const Format& format,
                             std::string_view expression, std::span<const Sample> samples);

}  // namespace refract::ulp
