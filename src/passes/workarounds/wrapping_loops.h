// NVIDIA's compilers miscount the trips of a loop that ends when its counter wraps, as in
// `for (size_t i = n - 1; i < n; --i)`. Such a counter steps away from the limit that it is
// compared with. A loop whose counter steps towards its limit stays as it is.
#pragma once

#include <absl/functional/function_ref.h>

#include "ir/builder.h"
#include "ir/pass.h"

namespace refract::workarounds {

// Marks each such loop `dont_unroll`, since unrolling is what needs the count. Calls `hide_step`
// for each store that steps such a counter, with the builder just before it.
void KeepWrappingLoopsRolled(ir::Module& module,
                             absl::FunctionRef<void(ir::Builder&, ir::InstId store)> hide_step);

// The same for Vulkan, where `dont_unroll` is only a hint. So if all stages are compute stages, the
// step also depends on a condition that is never true.
//
//   Before:  store %i, %next      After:  store %i, (select %never, 0u, %next)
void DisguiseWrappingLoops(ir::Module& module);
inline constexpr ir::Pass kDisguiseWrappingLoops = {
    .name = "disguise_wrapping_loops", .run = DisguiseWrappingLoops, .needs_no = ir::kRawPointers};

}  // namespace refract::workarounds
