#pragma once

#include "ir/pass.h"

namespace refract::kernels {

// A private variable with an initializer is filled again for each invocation, and drivers are slow
// to compile a large one. So large tables become the members of one buffer, which the host fills.
//
//   Before:  %x: ptr<private, u32> = access @table, %i
//
//   After:   %table: ptr<storage, array<u32, 1024>, read> = access @constant_data, 0u
//            %x: ptr<storage, u32, read> = access %table, %i
//
// The tables are those that ResolveKernelPointers marked, and their types suit a buffer. The
// interface gets the buffer's bytes, and each kernel that reads it gets a hidden argument.
void GatherConstantTables(ir::Module& module);
inline constexpr ir::Pass kGatherConstantTables = {
    .name = "gather_constant_tables",
    .run = GatherConstantTables,
    .needs_no = ir::kRawPointers | ir::kKernelParameters,
    .clears = ir::kLargeTables,
    .adds = ir::kBufferCopies};

}  // namespace refract::kernels
