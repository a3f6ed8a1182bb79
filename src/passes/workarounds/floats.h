// Workarounds that rewrite float arithmetic. vulkan_rows.h describes the faults.
#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// Computes `abs` and negation of f16 and f32 with integer operations on the sign bit.
//
//   Before:  %r: f32 = neg %x
//   After:   %r: f32 = bitcast (xor (bitcast %x), 0x80000000u)
void ChangeSignsAsBits(ir::Module& module);
inline constexpr ir::Pass kChangeSignsAsBits = {
    .name = "change_signs_as_bits", .run = ChangeSignsAsBits, .needs_no = ir::kForeignOps};

// Saturates a vector of f16 in an order that drivers do not recognize as a clamp.
//
//   Before:  %r: vec2<f16> = saturate %x
//   After:   %r: vec2<f16> = max_number (min_number %x, 1.0), 0.0
void SaturateHalvesInTwoSteps(ir::Module& module);
inline constexpr ir::Pass kSaturateHalvesInTwoSteps = {.name = "saturate_halves_in_two_steps",
                                                       .run = SaturateHalvesInTwoSteps,
                                                       .adds = ir::kVectorExtremes};

// Packs and unpacks four normalized bytes with the op table's expansions.
void ExpandNormalizedBytes(ir::Module& module);
inline constexpr ir::Pass kExpandNormalizedBytes = {.name = "expand_normalized_bytes",
                                                    .run = ExpandNormalizedBytes,
                                                    .adds = ir::kForeignOps | ir::kVectorExtremes};

// Keeps a driver from dropping a conversion to half together with a later conversion back. In a
// module with a render stage, the condition is that the half is one particular NaN.
//
//   Before:  %h: f16 = convert %x
//   After:   %h: f16 = the bits of (convert %x), xor (select %never, 0x30003u, 0u)
void HideRoundedHalves(ir::Module& module);
inline constexpr ir::Pass kHideRoundedHalves = {
    .name = "hide_rounded_halves", .run = HideRoundedHalves, .needs_no = ir::kWideVectors};

// Keeps a driver from seeing that an operand of float arithmetic is the constant zero. The driver
// finds more constants than we do, because it inlines and unrolls. So every operand that could be
// zero goes through a `select` whose condition the driver cannot predict.
//
//   Before:  %r: f32 = mul %x, 0.0f
//   After:   %r: f32 = mul (select %never, 3.0f, %x), (select %never, 3.0f, 0.0f)
//
// It changes only modules whose entry points are all compute stages with strict floats.
void HideZerosInSumsAndProducts(ir::Module& module);
inline constexpr ir::Pass kHideZerosInSumsAndProducts = {.name = "hide_zeros_in_sums_and_products",
                                                         .run = HideZerosInSumsAndProducts,
                                                         .needs_no = ir::kForeignOps};

// Does the same for the operands of div and dot.
void HideZerosInDivisionsAndDots(ir::Module& module);
inline constexpr ir::Pass kHideZerosInDivisionsAndDots = {
    .name = "hide_zeros_in_divisions_and_dots",
    .run = HideZerosInDivisionsAndDots,
    .needs_no = ir::kForeignOps};

}  // namespace refract::workarounds
