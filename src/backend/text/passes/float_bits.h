// Polyfills that work on the bits of a float. A compiler that assumes finite maths may fold a test
// of a float's value, but not one of an integer.
#pragma once

#include <cstdint>
#include <functional>

#include "ir/builder.h"

namespace refract::text {

// Computes is_nan or is_inf.
ir::Value TestFloatBits(ir::Builder& b, ir::Op test, ir::Value x);

// Computes min_number or max_number.
ir::Value ExtremeNumber(ir::Builder& b, ir::Op extreme, ir::Value x, ir::Value y);

// Changes each lane of a float through the 32-bit word whose top bit is its sign. That is the upper
// word of a double, and a word that holds a half twice.
ir::Value ChangeTopWords(ir::Builder& b, ir::Value x,
                         const std::function<ir::Value(ir::Value words)>& change);

}  // namespace refract::text
