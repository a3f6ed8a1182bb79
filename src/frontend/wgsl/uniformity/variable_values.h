#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/id.h"
#include "frontend/wgsl/uniformity/graph.h"
#include "ir/value.h"

namespace refract::wgsl {

// The node for what each local variable holds, as a walk goes through a function. Changes are
// logged, so a branch or a jump costs in proportion to the variables that changed, not to all.
//
// A variable whose id is above a construct's is declared inside it, and is forgotten at its end.
class VariableValues {
 public:
  // A place where paths meet. Joins nest.
  using Join = size_t;

  explicit VariableValues(UniformityGraph& graph) : graph_(graph) {}

  NodeId Get(ir::InstId variable) const { return variables_.Get(variable).value; }
  void Set(ir::InstId variable, NodeId value);

  // Runs `walk`, then gives the variables their earlier values back.
  template <typename Walk>
  void Branch(ir::InstId construct, Walk walk) {
    const size_t start = log_.size();
    walk();
    Undo(start, construct);
  }

  // With no construct, no variable is forgotten.
  Join OpenJoin(ir::InstId construct);
  // The walk's path goes on at the join.
  void Arrive(Join join);
  // Moves to the innermost join, where each variable depends on what it held at every arrival.
  // Returns how many values met there.
  size_t CloseJoin();

 private:
  struct Variable {
    NodeId value;
    uint32_t seen_in = 0;  // The last pass over a list that met it.
  };
  struct Change {
    ir::InstId variable;
    NodeId earlier;
  };
  struct Incoming {
    ir::InstId variable;
    NodeId value;
    NodeId at_earlier_arrivals;
  };
  struct OpenedJoin {
    ir::InstId construct;
    size_t start;
    size_t cursor;  // The changes before this are in `incoming`.
    bool is_reached = false;
    std::vector<Incoming> incoming;
  };

  void Undo(size_t start, ir::InstId construct);

  UniformityGraph& graph_;
  IdMap<ir::InstId, Variable> variables_;
  std::vector<Change> log_;
  std::vector<OpenedJoin> joins_;
  uint32_t pass_ = 0;
};

}  // namespace refract::wgsl
