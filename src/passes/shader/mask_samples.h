#pragma once

#include "ir/pass.h"

namespace refract::passes {

// A WebGPU pipeline has a mask of the samples that it may cover. A Metal pipeline has none, so the
// fragment stage applies Options::sample_mask itself.
//
//   Before:  store @mask, %own        After:  %both: u32 = and %own, 5u
//                                             store @mask, %both
//
// An entry point that has no mask of its own gets an output for the fixed one.
//
// Requires: only entry points store to outputs.
void MaskSamples(ir::Module& module, const Options& options);
inline constexpr ir::Pass kMaskSamples = {
    .name = "mask_samples", .run = MaskSamples, .needs_no = ir::kDescribedInterface};

}  // namespace refract::passes
