#pragma once

#include "ir/module.h"

namespace refract::opencl {

// NVIDIA's driver leaves out the fourth lane when it lays out a three-lane vector in a constant,
// and so misplaces all that follows. Such a table is given as its words, in a union with its type.
//
//   Before:  global @table: ptr<constant, array<vec3<f32>, 2>> = ...
//            %1: ptr<constant, vec3<f32>> = access @table, %i
//
//   After:   global @table: ptr<constant, $table_words> = $table_words(array<u32, 8>(...))
//            %value: ptr<constant, array<vec3<f32>, 2>> = access @table, 1u
//            %1: ptr<constant, vec3<f32>> = access %value, %i
//
// Guarantees: a table stays as it is if it holds bools or pointers, whose bytes are not known, or
//             if another constant points into it. So do all, if they are too large for that driver.
void DefineTablesByWords(ir::Module& module);

}  // namespace refract::opencl
