#pragma once

#include "ir/pass.h"

namespace refract::hlsl {

// Direct3D's built-in values differ from ours:
//
//   - It has no workgroup count, and it counts vertices and instances from 0 whatever the draw
//     says. So the host passes the count and the draw's first vertex and instance in a hidden
//     block.
//   - A fragment's position has w where ours has 1 / w.
//   - Its coverage has every covered sample, even if the stage runs for each one.
//
//   Before:  %index: u32 = vertex_index
//
//   After:   %first: u32 = load <the member first_vertex of @draw>
//            %index: u32 = add (vertex_index), %first
//
// Guarantees: no workgroup_count, base_vertex or base_instance remains.
void AdaptBuiltIns(ir::Module& module, const Options& options);
inline constexpr ir::Pass kAdaptBuiltIns = {
    .name = "adapt_hlsl_built_ins", .run = AdaptBuiltIns, .needs_no = ir::kUnplacedArguments};

}  // namespace refract::hlsl
