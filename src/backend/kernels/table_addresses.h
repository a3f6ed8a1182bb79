// A part of ResolveKernelPointers.
#pragma once

#include <set>

#include "ir/module.h"

namespace refract::kernels {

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
// @constant_data_address is a hidden variable, through which the host passes the buffer's address.
// Afterwards the interface has the tables' bytes, and the module, which is pruned, no longer has
// the tables.
void GiveTablesAddresses(ir::Module& module, const std::set<ir::GlobalId>& escaping);

}  // namespace refract::kernels
