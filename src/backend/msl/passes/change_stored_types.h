#pragma once

#include "ir/pass.h"

namespace refract::msl {

// These passes change the types of the variables in one address space, without changing their
// layout. Values keep their types, so each load and store converts between the two.

// Metal's matrices are classes with constructors. A constant table of them needs code that runs at
// start-up, which Metal refuses, and before MSL 3.0 a threadgroup variable cannot hold one.
//
//   Before:  %m: mat2x2<f32> = load %p     After:  %a: vec2<f32> = load <column 0 of %p>
//                                                  %b: vec2<f32> = load <column 1 of %p>
//                                                  %m: mat2x2<f32> = construct %a, %b
//
// Guarantees: no constant table or workgroup variable holds a matrix.
void StoreMatricesAsColumns(ir::Module& module);
inline constexpr ir::Pass kStoreMatricesAsColumns = {
    .name = "store_matrices_as_columns",
    .run = StoreMatricesAsColumns,
    .needs_no = ir::kIndexedConstants | ir::kZeroedMemory | ir::kPointerLets,
    .clears = ir::kStoredMatrices};

// Works round the fault `workgroup_bools`, by storing each bool in workgroup memory as a u32.
//
//   Before:  %b: bool = load @flag         After:  %word: u32 = load @flag
//                                                  %b: bool = ne %word, 0u
//
// Guarantees: no workgroup variable holds a bool.
void StoreWorkgroupBoolsAsWords(ir::Module& module);
inline constexpr ir::Pass kStoreWorkgroupBoolsAsWords = {
    .name = "store_workgroup_bools_as_words",
    .run = StoreWorkgroupBoolsAsWords,
    .needs_no = ir::kZeroedMemory | ir::kPointerLets};

// Works round the fault `half_tables`. A constant table that holds halves is defined by their bits,
// and read through a cast.
//
//   Before:  constant half table[2] = {1.0h, 2.0h};
//   After:   constant ushort table[2] = {ushort(15360), ushort(16384)};
void DefineHalfTablesByBits(ir::Module& module);
inline constexpr ir::Pass kDefineHalfTablesByBits = {.name = "define_half_tables_by_bits",
                                                     .run = DefineHalfTablesByBits,
                                                     .needs_no = ir::kStoredMatrices};

}  // namespace refract::msl
