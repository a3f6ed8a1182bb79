// Metal has fences, and memory that is coherent between threadgroups, from MSL 3.2. Before that a
// SIMD-group barrier stands in for a fence, but Metal defines that only where the whole group
// reaches it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/span.h"
#include "ir/module.h"

namespace refract::msl {

inline constexpr uint32_t kFirstVersionWithFences = 320;

struct NeededFence {
  Span span;
  std::string_view what;  // Completes "the output needs MSL 3.2, for".
};

// The first place that no barrier can serve: a scope wider than the op's own, or a fence that some
// invocations may not reach. Those are all but the fences in an entry point's outermost block,
// before its first return.
std::optional<NeededFence> FindNeededFence(const ir::Module& module);

// The memory that the module orders across the whole device. A fence does that only for memory that
// is declared coherent (MSL specification, section 4.8).
struct Coherence {
  bool buffers = false;
  bool textures = false;
};
Coherence FindCoherence(const ir::Module& module);

}  // namespace refract::msl
