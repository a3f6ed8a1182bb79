#pragma once

#include <cstdint>
#include <string_view>

#include "base/concat.h"
#include "runtime/device.h"

namespace refract::runtime {

// Throws Unsupported if `count` of `what` are more than a device's `limit`.
inline void RequireAtMost(uint64_t count, uint64_t limit, std::string_view what) {
  if (count > limit) throw Unsupported(Concat(count, ' ', what, " are past the limit of ", limit));
}

}  // namespace refract::runtime
