// Gives a constant's contents as plain words, where a driver cannot take them in their own type.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>
#include <span>

#include "ir/constant_memory.h"
#include "ir/module.h"

namespace refract::opencl {

// The integer to store in place of an address, if the address itself is not to be stored.
using AddressCode = absl::FunctionRef<std::optional<uint64_t>(ir::ConstantAddress address)>;

// Makes each table a union of its words, which the initializer gives, and its own type, through
// which the code reads it. If it holds addresses, its words are a struct that has them in between.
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
