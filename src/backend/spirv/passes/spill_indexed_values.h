#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// SPIR-V can index an array or a matrix at run time only through a pointer. So such a value is
// stored in a variable, once, where it is defined. A constant table gets one global for the whole
// module, and is not rebuilt at each use.
//
//   Before:  %x: f32 = extract %array, %i
//
//   After:   %copy: ptr<function, array<f32, 4>> = var %array
//            %p: ptr<function, f32> = access %copy, %i
//            %x: f32 = load %p
//
// Guarantees: an extract has a vector, or a constant index that is in range.
void SpillIndexedValues(ir::Module& module);
inline constexpr ir::Pass kSpillIndexedValues = {.name = "spill_indexed_values",
                                                 .run = SpillIndexedValues,
                                                 .needs_no = ir::kRawPointers | ir::kCheckedIndices,
                                                 .clears = ir::kIndexedValues};

}  // namespace refract::spirv
