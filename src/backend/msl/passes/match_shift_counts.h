#pragma once

#include "ir/module.h"

namespace refract::msl {

// Metal's vectors are Clang's, which shifts one only by a vector whose lanes are as wide.
//
//   Before:  %r: vec2<u64> = shl %v, %n      After:  %wide: vec2<u64> = convert %n
//                                                    %r: vec2<u64> = shl %v, %wide
//
// Requires: masked shifts are expanded.
void MatchShiftCounts(ir::Module& module);

}  // namespace refract::msl
