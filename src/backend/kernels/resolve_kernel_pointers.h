#pragma once

#include "ir/pass.h"

namespace refract::kernels {

// Removes raw pointers, as passes/pointers/resolve_pointers.h describes. Where a root and an offset
// would behave differently from a real pointer, a kernel takes its buffers as device addresses, and
// a table moves to the constant data (see table_addresses.h).
//
//   Before:  func @k() {
//              %out: ptr<storage, u64> = pointer_cast @out
//              %bits: u64 = pointer_to_integer %out
//
//   After:   func @k(%out: u64) {      and the kernel stores through ptr<device, u64>
//
// These steps are one pass because each feeds the others: a table that moves can make a further
// kernel need addresses, and the last analysis is also the one that the rewrite uses.
void ResolveKernelPointers(ir::Module& module, const Options& options);
inline constexpr ir::Pass kResolveKernelPointers = {
    .name = "resolve_kernel_pointers",
    .run = ResolveKernelPointers,
    .needs_no = ir::kMemoryParameters | ir::kWideVectors | ir::kCheckedIndices,
    .clears = ir::kRawPointers | ir::kGenericPointers,
    .adds = ir::kKernelParameters | ir::kPrivateAtomics | ir::kLargeTables | ir::kForeignOps};

}  // namespace refract::kernels
