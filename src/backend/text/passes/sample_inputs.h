// Tools for a fragment stage that follows Vulkan's rules when it runs for each sample; see
// ir::EntryPoint::sample_positions.
#pragma once

#include <vector>

#include "ir/analysis.h"
#include "ir/builder.h"

namespace refract::text {

// Returns such entry points' functions, and all that they call.
inline std::vector<FunctionId> FunctionsRunForEachSample(const ir::Module& module) {
  std::vector<FunctionId> roots;
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (entry.sample_positions) roots.push_back(entry.function);
  }
  return roots.empty() ? roots : ir::CallGraph(module).From(roots).functions;
}

// Vulkan's mask has only that sample's bit, and other targets' has all that the primitive covers.
inline void NarrowMaskToSample(Builder& b, InstId sample_mask) {
  const Value bit = b.Emit(Op::kShl, {b.U32(1), b.Emit(Op::kSampleIndex)});
  b.function().Replace(sample_mask, b.Emit(Op::kAnd, {b.Emit(Op::kSampleMask), bit}));
}

}  // namespace refract::text
