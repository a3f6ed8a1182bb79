#pragma once

#include "ir/pass.h"

namespace refract::msl {

// OpenCL C lets a kernel's buffer arguments overlap, but Metal's compiler assumes that they do not.
// If an overlap could change a kernel's result, this pass converts its pointers to integers and
// back, which hides where they came from. If they all point to one type, the conversions are marked
// `round_trip`. Otherwise they count as casts, so the writer lets those types alias.
//
//   Before:  store %a, 1i                  After:  %bits: u64 = pointer_to_integer %a
//                                                  %same: u64 = xor %bits, <an opaque zero>
//                                                  %p: ptr<storage, i32> = integer_to_pointer %same
//                                                  store %p, 1i
//
// If the module keeps addresses in memory, even a single argument can overlap what a stored pointer
// points to.
void AllowOverlappingBuffers(ir::Module& module);
inline constexpr ir::Pass kAllowOverlappingBuffers = {
    .name = "allow_overlapping_buffers",
    .run = AllowOverlappingBuffers,
    .needs_no = ir::kGenericPointers | ir::kIntrinsics,
    .skips_shaders = true};

}  // namespace refract::msl
