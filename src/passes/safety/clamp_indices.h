#pragma once

#include "ir/module.h"

namespace refract::passes {

// No target checks an index, and WGSL must not reach outside its variables. Clamping is the
// cheapest behaviour that WGSL allows. A negative index becomes a large unsigned one first.
//
//   Before:  %p: ptr<storage, f32> = access checked @data, %i
//
//   After:   %length: u32 = array_length @data
//            %last: u32 = sub %length, 1u
//            %safe: u32 = min %i, %last
//            %p: ptr<storage, f32> = access @data, %safe
//
// Requires:   no override-sized arrays. A host binds at least one element of a runtime-sized array.
// Guarantees: no access or extract is checked; an index that is provably in range is left alone.
void ClampIndices(ir::Module& module);

}  // namespace refract::passes
