#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Metal uses Clang's vectors, where a shift's count must have lanes as wide as the shifted value's.
//
//   Before:  %r: vec2<u64> = shl %v, %n      After:  %wide: vec2<u64> = convert %n
//                                                    %r: vec2<u64> = shl %v, %wide
void MatchShiftCounts(ir::Module& module);
inline constexpr ir::Pass kMatchShiftCounts = {
    .name = "match_shift_counts", .run = MatchShiftCounts, .needs_no = ir::kForeignOps};

}  // namespace refract::msl
