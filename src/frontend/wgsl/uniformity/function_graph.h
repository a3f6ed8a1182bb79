// Builds one function's graph, by the rules of WGSL's uniformity analysis. They are written for the
// source, but the IR has the same shape until a pass touches it.
#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.h"
#include "frontend/wgsl/syntax/ast.h"
#include "frontend/wgsl/uniformity/dependencies.h"
#include "frontend/wgsl/uniformity/graph.h"
#include "ir/module.h"

namespace refract::wgsl {

// The invocations that must agree. Barriers and derivatives need the first, which in a render stage
// is the whole draw.
enum class UniformityScope : uint8_t { kWorkgroup, kSubgroup };

// How much it matters that something is uniform.
struct Need {
  FilterSeverity severity = FilterSeverity::kOff;
  Span builtin;           // The call that it all comes from.
  std::string_view rule;  // Empty if no filter can lower it.
};

// All that a caller has to know.
struct Summary {
  struct Parameter {
    Need value, contents;
  };

  Need call_site;
  std::vector<Parameter> parameters;
  Outcomes outcomes;  // Of FunctionGraph::outputs.
};

struct Requirement {
  NodeId node;
  Need need;
  Span call;
  bool is_argument = false;  // Or else it is the control flow at the call.
};

struct FunctionGraph {
  UniformityGraph graph;
  std::vector<Requirement> requirements;
  // What is left behind each parameter that points to function memory, and last the result.
  std::vector<NodeId> outputs;
};

struct UniformityInputs {
  const Ast& ast;
  const ir::Module& module;
  UniformityScope scope;
  IdMap<ir::FunctionId, Summary> summaries;  // Of the callees.
  // A variable is merged at each level between its declaration and an assignment.
  Budget merges{5'000'000, "uniformity analysis merges variables at nested branches more often"};
};

// `in_compute` says whether the function is a compute shader's entry point.
FunctionGraph BuildGraph(UniformityInputs& inputs, const ir::Function& function, bool in_compute);

}  // namespace refract::wgsl
