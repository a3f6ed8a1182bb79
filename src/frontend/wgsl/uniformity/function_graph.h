// Builds one function's graph by the rules of WGSL's uniformity analysis. The specification states
// the rules for the syntax tree, but the IR has the same structure until a pass changes it.
#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.h"
#include "frontend/wgsl/syntax/ast.h"
#include "frontend/wgsl/uniformity/dependencies.h"
#include "frontend/wgsl/uniformity/graph.h"
#include "ir/module.h"
#include "ir/type_parts.h"

namespace refract::wgsl {

// The group of invocations that must agree. Barriers and derivatives need kWorkgroup, which in a
// vertex or fragment shader means the whole draw.
enum class UniformityScope : uint8_t { kWorkgroup, kSubgroup };

// Why something must be uniform, and how severe it is if it is not.
struct Need {
  FilterSeverity severity = FilterSeverity::kOff;
  Span builtin;           // The call of the builtin that causes the need.
  std::string_view rule;  // The diagnostic rule's name; empty if no filter can lower the severity.
};

// Everything that the analysis of a caller needs to know about a function.
struct Summary {
  struct Parameter {
    Need value, contents;
  };

  Need call_site;
  std::vector<Parameter> parameters;
  Outcomes outcomes;  // The dependencies of FunctionGraph::outputs.
};

struct Requirement {
  NodeId node;
  Need need;
  Span call;
  bool is_argument = false;  // If false, `node` is the control flow at the call.
};

struct FunctionGraph {
  UniformityGraph graph;
  std::vector<Requirement> requirements;
  // One node per parameter for its final contents, absent unless it points to function memory, and
  // then one node for the result.
  std::vector<NodeId> outputs;
};

struct UniformityInputs {
  const Ast& ast;
  const ir::Module& module;
  UniformityScope scope;
  bool checks_matrices;
  ir::TypePredicate<> holds_matrix = ir::HasPartOfKind(module.types, ir::TypeKind::kSubgroupMatrix);
  IdMap<ir::FunctionId, Summary> summaries;  // The functions analysed so far.
  // A variable is merged once for each level of nesting between its declaration and an assignment,
  // so the total can be far larger than the source.
  Budget merges{wgsl_limits::kMaxUniformityMerges,
                "uniformity analysis merges variables at nested branches more often"};
};

// `in_compute` says whether the function is a compute shader's entry point.
FunctionGraph BuildGraph(UniformityInputs& inputs, const ir::Function& function, bool in_compute);

}  // namespace refract::wgsl
