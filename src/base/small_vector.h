#pragma once

#include <absl/container/inlined_vector.h>

#include <cstddef>

namespace refract {

// A vector that allocates only past N elements.
template <typename T, size_t N = 8>
using SmallVector = absl::InlinedVector<T, N>;

}  // namespace refract
