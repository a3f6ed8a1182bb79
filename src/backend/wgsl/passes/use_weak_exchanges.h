#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// WGSL's atomicCompareExchangeWeak may fail for no reason, and our op may not. So the op becomes a
// loop, unless it came from that builtin in the first place.
//
//   Before:  %old: u32 = atomic_compare_exchange %p, %expected, %desired
//
//   After:   loop {
//              %result: $Result = call @atomicCompareExchangeWeak, %p, %expected, %desired
//              store %old, <%result.old_value>
//              break_unless <!%result.exchanged && %result.old_value == %expected>
//            }
//
// The atomic minimum and maximum of 64 bits get their WGSL form here too.
void UseWeakExchanges(ir::Module& module);
inline constexpr ir::Pass kUseWeakExchanges = {
    .name = "use_weak_exchanges",
    .run = UseWeakExchanges,
    .needs_no = ir::kPointerArguments | ir::kScopedBarriers,
    .adds = ir::kIntrinsics};

}  // namespace refract::wgsl_writer
