#pragma once

#include "ir/pass.h"

namespace refract::text {

// Kernels often step back from a pointer with a size_t that has wrapped, as in `p[id - 1]` for id
// 0. Vendors' compilers allow that, but newer Clang assumes that an unsigned offset only goes
// forwards.
//
//   Before:  %q: ptr<storage, i32> = offset %p, %wrapped
//
//   After:   %1: i64 = convert %wrapped
//            %q: ptr<storage, i32> = offset %p, %1
//
// Guarantees: an offset that cannot have wrapped stays as it is, and so does one from the start of
//             a kernel's buffer.
void SignWrappedOffsets(ir::Module& module);
inline constexpr ir::Pass kSignWrappedOffsets = {"sign_wrapped_offsets", SignWrappedOffsets};

}  // namespace refract::text
