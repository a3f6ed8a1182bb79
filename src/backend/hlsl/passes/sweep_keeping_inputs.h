#pragma once

#include "ir/pass.h"

namespace refract::hlsl {

// Runs RemoveDeadCode, but keeps one read of each input of a stage. Direct3D links stages by the
// order of their values, so an input that nothing uses must still be in the signature. An unused
// sample_index stays too, because it makes the stage run for each sample.
//
//   Before:  %uv: vec2<f32> = load @uv
//            %u: f32 = extract %uv, 0u
//
//   After:   %1: vec2<f32> = load @uv
void SweepKeepingInputs(ir::Module& module);
inline constexpr ir::Pass kSweepKeepingInputs = {
    .name = "sweep_keeping_inputs", .run = SweepKeepingInputs, .adds = ir::kUnpruned};

}  // namespace refract::hlsl
