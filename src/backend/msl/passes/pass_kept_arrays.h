#pragma once

#include "ir/pass.h"
#include "passes/common/symbolic_constants.h"

namespace refract::msl {

// A function constant cannot be an array's count. So an array that kept overrides size becomes a
// [[threadgroup]] argument, whose length the host sets. DescribeInterface has listed that argument.
//
//   Before:  global @tile: ptr<workgroup, array<f32, @n>>
//
//   After:   global @tile: ptr<workgroup, array<f32>>
inline void PassKeptArrays(ir::Module& module) {
  passes::ReplaceKeptArrays(module, [&](TypeId array, Span /*span*/) {
    return module.types.RuntimeArray(module.types[array].element);
  });
}
inline constexpr ir::Pass kPassKeptArrays = {.name = "pass_kept_arrays",
                                             .run = PassKeptArrays,
                                             .needs_no = ir::kCheckedIndices | ir::kZeroedMemory};

}  // namespace refract::msl
