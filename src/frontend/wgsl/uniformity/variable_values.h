#pragma once

#include <cstddef>
#include <cstdint>

#include "base/id.h"
#include "base/small_vector.h"
#include "frontend/wgsl/uniformity/graph.h"
#include "ir/value.h"

namespace refract::wgsl {

// Tracks the graph node for each local variable's current value during a walk through a function.
// Changes are logged, so the cost of a branch or a jump depends only on the variables that changed.
//
// A "construct" is an if, a switch or a loop. A variable with a higher id than a construct is
// declared inside it, and is forgotten at the construct's end.
class VariableValues {
 public:
  // A point where control flow paths meet, such as the end of an `if`. Joins nest.
  using Join = size_t;

  explicit VariableValues(UniformityGraph& graph) : graph_(graph) {}

  NodeId Get(ir::InstId variable) const { return variables_.Get(variable).value; }
  void Set(ir::InstId variable, NodeId value);

  // Runs `walk`, and then restores the variables' earlier values.
  template <typename Walk>
  void Branch(ir::InstId construct, Walk walk) {
    const size_t start = log_.size();
    walk();
    Undo(start, construct);
  }

  // Opens a join. If `construct` is absent, no variable is forgotten when the join closes.
  Join OpenJoin(ir::InstId construct);
  // Records that the current path leads to the join.
  void Arrive(Join join);
  // Closes the innermost join and continues from it. Each variable then depends on its value at
  // every arrival. Returns the number of values that were merged.
  size_t CloseJoin();

 private:
  struct Variable {
    NodeId value;
    uint32_t seen_in = 0;  // The last `pass_` that saw this variable, to skip duplicates.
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
    size_t cursor;  // The log's entries before this index are already in `incoming`.
    bool is_reached = false;
    SmallVector<Incoming, 4> incoming;
  };

  void Undo(size_t start, ir::InstId construct);

  UniformityGraph& graph_;
  IdMap<ir::InstId, Variable> variables_;
  SmallVector<Change, 64> log_;
  SmallVector<OpenedJoin> joins_;
  uint32_t pass_ = 0;
};

}  // namespace refract::wgsl
