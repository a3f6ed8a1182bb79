// Metal has fences from MSL 3.2. Before that a SIMD-group barrier stands in for one, but Metal
// defines that only where the whole group reaches it.
#pragma once

#include <cstdint>
#include <optional>

#include "base/span.h"
#include "ir/module.h"

namespace refract::msl {

inline constexpr uint32_t kFirstVersionWithFences = 320;

// The first fence that some invocations may not reach: any but those in an entry point's outermost
// block, before its first return.
std::optional<Span> FindDivergentFence(const ir::Module& module);

}  // namespace refract::msl
