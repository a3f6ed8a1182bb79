#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Metal's vectors are Clang's, which shifts one only by a vector whose lanes are as wide.
//
//   Before:  %r: vec2<u64> = shl %v, %n      After:  %wide: vec2<u64> = convert %n
//                                                    %r: vec2<u64> = shl %v, %wide
void MatchShiftCounts(ir::Module& module);
inline constexpr ir::Pass kMatchShiftCounts = {
    .name = "match_shift_counts", .run = MatchShiftCounts, .needs_no = ir::kForeignOps};

}  // namespace refract::msl
