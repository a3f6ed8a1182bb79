#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// Rewrites the ops that WGSL lacks, or has only for other types.
//
//   Before:  %y: u32 = neg %x            After:  %y: u32 = sub 0u, %x
//            %nan: bool = is_nan %f              %nan: bool = call @is_nan_f32, %f
//
// Guarantees: a shift count is unsigned and an exponent signed; a broadcast is from a lane that
// WGSL
//             accepts; no entry point has workgroup_size.
void AddWgslPolyfills(ir::Module& module);
inline constexpr ir::Pass kAddWgslPolyfills = {.name = "add_wgsl_polyfills",
                                               .run = AddWgslPolyfills,
                                               .needs_no = ir::kForeignOps,
                                               .clears = ir::kOpsToPolyfill};

}  // namespace refract::wgsl_writer
