#pragma once

#include "ir/pass.h"

namespace refract::passes {

// No target checks an index, but WGSL must not access memory outside its variables. Clamping the
// index is the cheapest behaviour that WGSL allows. We treat the index as unsigned, so one `min`
// also handles a negative index.
//
//   Before:  %p: ptr<storage, f32> = access checked @data, %i
//
//   After:   %length: u32 = array_length @data
//            %last: u32 = sub %length, 1u
//            %safe: u32 = min %i, %last
//            %p: ptr<storage, f32> = access @data, %safe
//
// A subgroup matrix's load or store goes in an `if`. One that does not fit in its array loads
// zeros, or stores nothing.
//
// Requires:   a host binds at least one element of a runtime-sized array.
// Guarantees: none of these ops has the `checked` flag; an index that is provably in range is
//             left alone, and above -O0 the program's own tests count as proof. If overrides decide
//             an array's count, the clamp follows them.
void ClampIndices(ir::Module& module, const Options& options);
inline constexpr ir::Pass kClampIndices = {.name = "clamp_indices",
                                           .run = ClampIndices,
                                           .clears = ir::kCheckedIndices,
                                           .adds = ir::kArrayLengths | ir::kVectorExtremes};

}  // namespace refract::passes
