// Defines a constant as an array of 32-bit words, for a driver that mishandles its real type.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>
#include <span>

#include "ir/constant_memory.h"
#include "ir/module.h"

namespace refract::opencl {

// Returns the integer to store in place of an address, or nothing to store the address itself.
using AddressCode = absl::FunctionRef<std::optional<uint64_t>(ir::ConstantAddress address)>;

// Turns each table into a union of two members. The initializer sets the first, which is the words,
// and the code reads the second, which has the original type. If the table holds addresses, the
// first member is a struct of those addresses and the words between them.
//
//   Before:  global @table: ptr<constant, array<vec3<f32>, 2>> = ...
//            %1: ptr<constant, vec3<f32>> = access @table, %i
//
//   After:   global @table: ptr<constant, $table_words> = $table_words(array<u32, 8>(...))
//            %value: ptr<constant, array<vec3<f32>, 2>> = access @table, 1u
//            %1: ptr<constant, vec3<f32>> = access %value, %i
//
// Requires: the tables have initializers, and hold no bools.
void GiveAsWords(ir::Module& module, std::span<const ir::GlobalId> tables, AddressCode code_of);

}  // namespace refract::opencl
