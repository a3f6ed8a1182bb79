#pragma once

#include <string>

#include "ir/module.h"

namespace refract::msl {

// Returns Metal's name for a subgroup matrix's type, or refuses one that Metal lacks.
std::string SubgroupMatrixName(const ir::Type& matrix, Span span);

// This is a part of AddPolyfills. Metal's functions for subgroup matrices write their results to a
// variable. It has none that takes a scalar, so those ops become products with a diagonal matrix.
//
//   Before:  %r = subgroup_matrix_scalar_mul %m, %s
//
//   After:   %result = var
//            call "simdgroup_multiply(*$0, $1, $2)", %result, (call "simdgroup_float8x8($0)", %s),
//            %m %r = load %result
//
// Guarantees: no op on subgroup matrices remains but subgroup_matrix_fill.
void CallMatrixFunctions(ir::Module& module);

}  // namespace refract::msl
