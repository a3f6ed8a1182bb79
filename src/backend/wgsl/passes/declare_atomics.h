#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// WGSL has atomic operations only on memory that is declared atomic, and no others on that. So each
// member that an atomic reaches gets an atomic type, and its loads and stores become atomic too. A
// volatile integer is treated in the same way, since WGSL has no volatile.
//
//   Before:  global @count: ptr<workgroup, u32>     After:  global @count: ptr<workgroup,
//   atomic<u32>>
//            store @count, 0u                               atomic_store @count, 0u
//            %n: u32 = atomic_add @count, 1u                %n: u32 = atomic_add @count, 1u
//
// Guarantees: layouts are unchanged; no access is volatile.
void DeclareAtomics(ir::Module& module);
inline constexpr ir::Pass kDeclareAtomics = {
    .name = "declare_atomics",
    .run = DeclareAtomics,
    .needs_no = ir::kPointerArguments | ir::kPointerLets | ir::kScopedBarriers};

}  // namespace refract::wgsl_writer
