#pragma once

#include "ir/pass.h"

namespace refract::msl {

// Rewrites the ops that Metal has only in another form, with the tools of text/passes/polyfills.h.
// Metal's frexp gives both parts at once, its compare-exchange is weak, its ballot has undefined
// bits, and its atomic functions take only pointers to atomic types.
//
//   Before:  %old: u32 = atomic_compare_exchange %p, %expected, %desired
//
//   After:   %1: ptr<storage, atomic<u32>> = pointer_cast %p
//            %old: u32 = call @compare_exchange_storage, %1, %expected, %desired
//
// It runs after the passes that look for atomics, because they cannot see inside an intrinsic.
void AddPolyfills(ir::Module& module, const Options& options);
inline constexpr ir::Pass kAddPolyfills = {
    .name = "add_msl_polyfills",
    .run = AddPolyfills,
    .needs_no = ir::kForeignOps | ir::kGenericPointers,
    .clears = ir::kOpsToPolyfill,
    .adds = ir::kUnpruned | ir::kEqualities | ir::kIntrinsics};

}  // namespace refract::msl
