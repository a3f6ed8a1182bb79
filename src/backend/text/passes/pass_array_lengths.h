#pragma once

#include "ir/pass.h"

namespace refract::text {

// A C pointer does not know where its buffer ends. So an entry point gets each buffer's size from
// the host, computes the array's length, and passes it to the functions that need it.
//
//   Before:  func @main() {                 After:  func @main(%data_size: u32) {
//              %n: u32 = array_length @data           %data_length: u32 = div %data_size, 4u
//
// Guarantees: no array_length remains; new parameters follow the old ones, and an entry point's
//             are hidden arguments.
void PassArrayLengths(ir::Module& module);
inline constexpr ir::Pass kPassArrayLengths = {.name = "pass_array_lengths",
                                               .run = PassArrayLengths,
                                               .needs_no = ir::kCheckedIndices,
                                               .clears = ir::kArrayLengths,
                                               .adds = ir::kUnplacedArguments};

}  // namespace refract::text
