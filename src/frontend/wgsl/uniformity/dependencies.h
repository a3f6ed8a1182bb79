// Sums up a function's graph for its callers.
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

// What makes a function's result, or what it leaves behind a pointer, non-uniform.
struct Dependencies {
  bool always = false;
  std::optional<uint32_t> shared;  // An entry of Outcomes::shared, whose inputs count too.
  std::vector<Input> inputs;
};

// Every output may depend on every input. What outputs have in common is listed once, so that a
// call need not cost the square of its arguments.
struct Outcomes {
  std::vector<Dependencies> shared;  // Each may build on an earlier one.
  std::vector<Dependencies> outputs;
};

Outcomes FindOutcomes(const UniformityGraph& graph, std::span<const NodeId> outputs);

}  // namespace refract::wgsl
