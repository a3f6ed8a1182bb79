#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Only OpenCL has vectors of 8 and 16 lanes. Elsewhere they are arrays of four-lane vectors, which
// have the same bytes in the same places.
//
//   Before:  %sum: vec8<f32> = add %a, %b
//
//   After:   %a0: vec4<f32> = extract %a, 0u      (and so for %a1, %b0 and %b1)
//            %low: vec4<f32> = add %a0, %b0
//            %high: vec4<f32> = add %a1, %b1
//            %sum: array<vec4<f32>, 2> = construct %low, %high
//
// Guarantees: no vector has more than four lanes; globals, parameters and structs keep their ids,
//             and sizes, strides and offsets are unchanged.
void SplitWideVectors(ir::Module& module);
inline constexpr ir::Pass kSplitWideVectors = {
    .name = "split_wide_vectors",
    .run = SplitWideVectors,
    .clears = ir::kWideVectors,
    .adds = ir::kSplitVectors | ir::kIndexedValues | ir::kIndexedConstants};

}  // namespace refract::passes
