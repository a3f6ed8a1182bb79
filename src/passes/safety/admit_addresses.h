#pragma once

#include "ir/pass.h"

namespace refract::passes {

// A shader that follows a buffer address can reach any memory of the device, and no guard can stop
// it. That would break what is promised for untrusted input, so we refuse such a shader unless the
// host asks for PointerMode::kAddresses. Kernels make no such promise, and are left alone.
//
//   Refused by default:  %p: ptr<storage, f32> = integer_to_pointer %address
//
// Guarantees: the code is unchanged. If a shader follows an address, the target and the device have
//             addresses, and the interface lists that feature.
void AdmitAddresses(ir::Module& module, const Options& options);
inline constexpr ir::Pass kAdmitAddresses = {
    .name = "admit_addresses", .run = AdmitAddresses, .needs_no = ir::kUnpruned};

}  // namespace refract::passes
