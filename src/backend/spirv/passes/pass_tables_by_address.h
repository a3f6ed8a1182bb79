#pragma once

#include <set>

#include "ir/module.h"
#include "refract/reflection.h"

namespace refract::spirv {

// A constant variable is normally part of the code, and has no address that another launch or
// program could follow. So if its address escapes, we move the variable to the buffer of constant
// data.
//
//   Before:  store %slot, @table
//
//   After:   %base: vec2<u32> = load @constant_data_address
//            %1: u64 = bitcast %base
//            %table: ptr<constant, array<u32, 4>, read> = integer_to_pointer %1
//            store %slot, %table
//
// `base` is a private variable that the kernel must set to the buffer's device address.
//
// Guarantees: the reflection has the tables' bytes, and the module no longer has the tables; the
//             module is pruned.
void PassTablesByAddress(ir::Module& module, const std::set<ir::GlobalId>& escaping,
                         ir::GlobalId base, Reflection& reflection);

}  // namespace refract::spirv
