#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// In a module that enables f16, a `buffer` is an array of u16, a type that WGSL lacks. This pass
// keeps each two of those in one u32. A store is a pair of atomics, because another invocation may
// be writing the other half of the word. An array of f16 would need none, but a driver may change
// the bits of a NaN or a subnormal as it copies them.
//
//   Before:  global @data: ptr<storage, array<u16>>
//            %x: u16 = load (access @data, 3u)
//
//   After:   global @data: ptr<storage, array<u32>>
//            %x: u32 = shr (load (access @data, 1u)), 16u
//
// Requires:   the source is WGSL, so only buffers hold 16-bit integers.
// Guarantees: no 16-bit integer remains.
void PairHalfWords(ir::Module& module);
inline constexpr ir::Pass kPairHalfWords = {
    .name = "pair_half_words",
    .run = PairHalfWords,
    .needs_no = ir::kCheckedIndices | ir::kPointerArguments | ir::kPointerLets,
    .adds = ir::kForeignOps | ir::kOpsToPolyfill};

}  // namespace refract::wgsl_writer
