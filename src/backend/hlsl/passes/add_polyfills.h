#pragma once

#include "ir/pass.h"

namespace refract::hlsl {

// Rewrites the ops that HLSL has only in another form, with the tools of text/passes/polyfills.h.
// Its atomics return the old value through a parameter, its waves shuffle only from a given lane,
// some of its functions take only unsigned integers, and a buffer gives no matrices.
// arithmetic_polyfills.h has the rest.
//
//   Before:  %old: u32 = atomic_add %p, 1u
//
//   After:   %result: ptr<function, u32> = var
//            call @intrinsic, %p, 1u, %result          ("InterlockedAdd($0, $1, $2)")
//            %old: u32 = load %result
//
// It runs after the passes that look for atomics, because they cannot see inside an intrinsic.
void AddPolyfills(ir::Module& module);
inline constexpr ir::Pass kAddPolyfills = {
    .name = "add_hlsl_polyfills",
    .run = AddPolyfills,
    .needs_no = ir::kForeignOps | ir::kPointerArguments | ir::kBufferCopies,
    .clears = ir::kOpsToPolyfill,
    .adds = ir::kUnpruned | ir::kEqualities | ir::kVectorExtremes | ir::kSignedWrapping |
            ir::kIntrinsics};

}  // namespace refract::hlsl
