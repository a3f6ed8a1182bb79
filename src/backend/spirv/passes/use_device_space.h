#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// SPIR-V has a storage class of its own for memory that is reached by an address. We view that
// memory as an array, which the writer puts in a block, because only a block can be Coherent. The
// pointers of kernels have this form already.
//
//   Before:  %p: ptr<storage, f32> = integer_to_pointer %address
//
//   After:   %1: ptr<device, array<f32>> = integer_to_pointer %address
//            %p: ptr<device, f32> = access %1, 0u
//
// Requires:   such a pointer is used only by loads, stores and atomics.
// Guarantees: every integer_to_pointer gives a pointer into the device space.
void UseDeviceSpace(ir::Module& module);
inline constexpr ir::Pass kUseDeviceSpace = {
    .name = "use_device_space", .run = UseDeviceSpace, .needs_no = ir::kRawPointers};

}  // namespace refract::spirv
