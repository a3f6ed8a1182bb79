#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Kernels often walk a buffer with a step that is known only at run time, such as the global size.
// NVIDIA's Vulkan driver does not unroll such a loop, so each iteration waits for its own loads. We
// put a second loop in front, which runs four or eight iterations at a time for as long as they
// would all pass the test. The original loop then runs the rest.
//
//   Before:  loop { break_unless i < n; BODY; i += step }
//
//   After:   loop {
//              break_unless i < n && i + step < n && i + 2 * step < n && i + 3 * step < n
//              BODY; i += step; BODY; i += step; BODY; i += step; BODY; i += step
//            }
//            loop { break_unless i < n; BODY; i += step }
//
// The new test repeats the loop's own integer arithmetic, so it is right even if the counter wraps.
//
// Guarantees: the same iterations run in the same order. Only short innermost loops that load from
//             a buffer, and that have one exit, are unrolled.
void UnrollStridedLoops(ir::Module& module);
inline constexpr ir::Pass kUnrollStridedLoops = {.name = "unroll_strided_loops",
                                                 .run = UnrollStridedLoops,
                                                 .needs_no = ir::kRawPointers,
                                                 .skips_shaders = true};

}  // namespace refract::passes
