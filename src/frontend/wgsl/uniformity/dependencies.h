// Summarizes a function's graph for its callers: which inputs each of its outputs depends on.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "frontend/wgsl/uniformity/graph.h"

namespace refract::wgsl {

// A parameter's value, or what it points to.
struct Input {
  uint32_t parameter;
  bool is_contents;
};

// The inputs that can make one output non-uniform. An output is the function's result, or the final
// contents of a pointer parameter.
struct Dependencies {
  bool always = false;
  std::optional<uint32_t> shared;  // An index into Outcomes::shared, whose inputs count too.
  std::vector<Input> inputs;
};

// Every output may depend on every input. Inputs that several outputs share are listed once, in
// `shared`, so that analysing a call need not take time quadratic in its arguments.
struct Outcomes {
  std::vector<Dependencies> shared;  // Each may build on an earlier one.
  std::vector<Dependencies> outputs;
};

Outcomes FindOutcomes(const UniformityGraph& graph, std::span<const NodeId> outputs);

}  // namespace refract::wgsl
