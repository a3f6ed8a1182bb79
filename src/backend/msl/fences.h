// Metal has fences, and memory that is coherent between threadgroups, only from MSL 3.2. In older
// versions we use a SIMD-group barrier in place of a fence. That is defined only if the whole group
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

// Returns the first operation that needs a real fence, because a barrier cannot replace it. That is
// a barrier or fence with a wider memory scope than its default, or a fence that some invocations
// may not reach. We assume that all of them reach a fence only if it is in an entry point's
// outermost block, before the first return.
std::optional<NeededFence> FindNeededFence(const ir::Module& module);

// Says which kinds of memory the module orders across the whole device. They must be declared
// coherent, or a fence does not order them (MSL specification, section 4.8).
struct Coherence {
  bool buffers = false;
  bool textures = false;
};
Coherence FindCoherence(ir::Module& module);

}  // namespace refract::msl
