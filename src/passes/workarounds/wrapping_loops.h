// NVIDIA's compilers miscount the iterations of a loop that ends when its counter wraps, as in
// `for (size_t i = n - 1; i < n; --i)`. We recognize such a loop by a counter that moves away from
// the limit that it is compared with. A loop whose counter moves towards its limit is left alone.
#pragma once

#include <absl/functional/function_ref.h>

#include "ir/builder.h"
#include "ir/pass.h"

namespace refract::workarounds {

// Marks each such loop `dont_unroll`, because the driver uses the wrong count when it unrolls.
// Calls `hide_step` for each store that updates such a counter, with the builder just before the
// store.
void KeepWrappingLoopsRolled(ir::Module& module,
                             absl::FunctionRef<void(ir::Builder&, ir::InstId store)> hide_step);

// Does the same for Vulkan, where `dont_unroll` is only a hint. If all stages are compute stages,
// it also hides the counter's new value behind a condition that is never true.
//
//   Before:  store %i, %next      After:  store %i, (select %never, 0u, %next)
void DisguiseWrappingLoops(ir::Module& module);
inline constexpr ir::Pass kDisguiseWrappingLoops = {
    .name = "disguise_wrapping_loops", .run = DisguiseWrappingLoops, .needs_no = ir::kRawPointers};

}  // namespace refract::workarounds
