#pragma once

#include "ir/pass.h"
#include "passes/legalize/expand_ops.h"

namespace refract::text {

// Some expansions turn one operator of the source into several lines. This pass moves each such op
// that the target lacks into a helper function, where passes::ExpandOps then expands it once.
//
//   Before:  %q: i32 = div.total %a, %b
//
//   After:   func @div_i32(%x: i32, %y: i32) -> i32 {
//              %1: i32 = div.total %x, %y
//              return %1
//            }
//            %q: i32 = call @div_i32, %a, %b
//
// There is one helper for each op and list of types. Short expansions stay in place, such as those
// of an unsigned division or of a division by a positive constant.
void OutlineExpansions(ir::Module& module, passes::IsNative is_native);
template <passes::IsNative kIsNative>
inline constexpr ir::Pass kOutlineExpansions = {
    .name = "outline_expansions",
    .run = +[](ir::Module& module) { OutlineExpansions(module, kIsNative); },
    .adds = ir::kForeignOps | ir::kUnpruned};

}  // namespace refract::text
