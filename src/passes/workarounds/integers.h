// Workarounds that rewrite integer arithmetic. vulkan_rows.h describes the faults.
#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// Some drivers assume that signed arithmetic never overflows, although SPIR-V says that it wraps.
// This pass runs WrapSignedArithmetic, and also expands `abs`, which overflows for the most
// negative integer.
//
//   Before:  %r: i32 = abs %x
//   After:   %r: i32 = max %x, (bitcast (neg (bitcast %x)))
void AvoidSignedOverflow(ir::Module& module);
inline constexpr ir::Pass kAvoidSignedOverflow = {.name = "avoid_signed_overflow",
                                                  .run = AvoidSignedOverflow,
                                                  .needs_no = ir::kForeignOps,
                                                  .clears = ir::kSignedWrapping,
                                                  .adds = ir::kVectorExtremes};

// Finds the leading bit of a signed integer with the unsigned instruction.
//
//   Before:  %r: i32 = first_leading_bit %x
//   After:   %r: i32 = bitcast (first_leading_bit (bitcast (xor %x, (shr %x, 31))))
void FindLeadingBitsUnsigned(ir::Module& module);
inline constexpr ir::Pass kFindLeadingBitsUnsigned = {.name = "find_leading_bits_unsigned",
                                                      .run = FindLeadingBitsUnsigned,
                                                      .needs_no = ir::kForeignOps};

// Tests an unsigned integer for zero without an equality.
//
//   Before:  %r: bool = eq %x, 0u
//   After:   %r: bool = lt %x, 1u
void AvoidEqualityWithZero(ir::Module& module);
inline constexpr ir::Pass kAvoidEqualityWithZero = {.name = "avoid_equality_with_zero",
                                                    .run = AvoidEqualityWithZero,
                                                    .needs_no = ir::kForeignOps,
                                                    .clears = ir::kEqualities};

}  // namespace refract::workarounds
