#pragma once

#include "ir/module.h"

namespace refract::hlsl {

// The part of AddPolyfills that turns an op into a call of a helper function: the inverse
// hyperbolic functions, frexp and ldexp, the packing of halves, the upper half of a product, the
// fine fwidth, and the bit casts that HLSL's as* functions cannot do.
void AddArithmeticPolyfills(ir::Module& module);

}  // namespace refract::hlsl
