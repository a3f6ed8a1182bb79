#pragma once

#include "ir/pass.h"

namespace refract::hlsl {

// HLSL has no 8-bit integers, but a shader from SPIR-V may. A storage buffer that holds any is
// declared as words, and each access computes its own offset. The values are then kept in 32 bits,
// as widen_narrow_integers.h shows.
//
//   Before:  %p: ptr<storage, u8> = access @bytes, %i
//            %x: u8 = load %p
//
//   After:   %p: ptr<storage, u32> = access @bytes, <%i / 4>
//            %x: u32 = <the byte at %i % 4 of (load %p)>
//
// Requires:   no constant buffer holds an 8-bit integer, as FitConstantBuffers leaves them.
// Guarantees: no 8-bit integer remains; a store of one to a buffer is atomic.
void RemoveBytes(ir::Module& module);
inline constexpr ir::Pass kRemoveBytes = {
    .name = "remove_bytes",
    .run = RemoveBytes,
    .needs_no = ir::kPointerArguments | ir::kPointerLets | ir::kBufferCopies | ir::kSafetyPromises,
    .adds = ir::kForeignOps | ir::kSignedWrapping};

}  // namespace refract::hlsl
