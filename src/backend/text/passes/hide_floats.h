// The compilers of WGSL, GLSL and HLSL may simplify float arithmetic in ways that OpenCL C forbids.
// These passes make a float opaque to them: its bits get a zero added that no compiler can predict.
//
//   func @opaque0_f32(%x: f32) -> f32 { return bitcast (add (bitcast %x), (load @zeros).x) }
//
// Both take only compute stages, since the zeros come from the workgroup's id.
#pragma once

#include "ir/pass.h"

namespace refract::text {

// Keeps NaNs, infinities and signed zeros, which those compilers may assume away.
//
//   Before:  %d: f32 = sub %x, %x        After:  %d: f32 = sub (call @opaque0_f32, %x),
//            %c: bool = lt %d, 1.0f                            (call @opaque1_f32, %x)
//                                                %c: bool = call @lt_f32, %d, 1.0f
//
// Each operand takes a different zero, so a compiler sees only single instructions on unrelated
// values, and can neither fold nor reorder them. It could still turn `!(x < y)` into `x >= y`, so
// comparisons, minimums and maximums find NaNs by their bits. Signs are changed as bits too.
//
// Requires: no `ne` compares floats; see CompareFloatsByEquality.
void KeepSpecialFloats(ir::Module& module);
inline constexpr ir::Pass kKeepSpecialFloats = {
    .name = "keep_special_floats",
    .run = KeepSpecialFloats,
    .needs_no = ir::kWideVectors,
    .adds = ir::kForeignOps | ir::kOpsToPolyfill | ir::kBoolLanes | ir::kEqualities,
    .skips_shaders = true};

// WGSL has no `precise`, and lets a driver reorder arithmetic. This prevents only that, for a
// kernel that promises finite maths. The accuracy of OpenCL C's library depends on it.
//
//   Before:  %sum: f32 = add precise %a, %b        After:  %1: f32 = add precise %a, %b
//                                                          %sum: f32 = call @opaque0_f32, %1
void HidePreciseResults(ir::Module& module);
inline constexpr ir::Pass kHidePreciseResults = {.name = "hide_precise_results",
                                                 .run = HidePreciseResults,
                                                 .needs_no = ir::kWideVectors,
                                                 .skips_shaders = true};

// Whether the module has kernels, and they do or do not need the special floats.
template <bool kAreStrict>
bool IfKernelFloats(const ir::Module& module, const Options& /*options*/) {
  return !module.entry_points.empty() && module.entry_points.front().is_kernel &&
         module.entry_points.front().strict_floats == kAreStrict;
}

}  // namespace refract::text
