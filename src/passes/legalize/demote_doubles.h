#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Some targets have no double. With Options::msl_demote_doubles, this pass computes doubles as
// floats. In memory, in structs and in arrays a double keeps its 64 bits, as a u64, so no layout
// changes.
//
//   Before:  %x: f64 = load %p          After:  %1: u64 = load %p
//            %y: f64 = mul %x, 0.5              %x: f32 = call @from_double, %1
//            store %p, %y                       %y: f32 = mul %x, 0.5f
//                                               %2: u64 = call @to_double, %y
//                                               store %p, %2
//
// A local variable holds a float unless its address is used for more than loads and stores. The
// pass warns of a constant operand that is outside the range of float.
//
// Requires:   builtins on doubles call the float functions of the library, as the front end
//             arranges. The double functions rely on the precision of their arithmetic.
// Guarantees: no f64 remains.
void DemoteDoubles(ir::Module& module, const Options& options, Diagnostics& diagnostics);
inline constexpr ir::Pass kDemoteDoubles = {.name = "demote_doubles",
                                            .run = DemoteDoubles,
                                            .adds = ir::kUnpruned | ir::kWideIntegers,
                                            .skips_shaders = true};

}  // namespace refract::passes
