#include "frontend/wgsl/uniformity/variable_values.h"

#include <algorithm>
#include <utility>

namespace refract::wgsl {

void VariableValues::Set(ir::InstId variable, NodeId value) {
  log_.push_back({variable, std::exchange(variables_[variable].value, value)});
}

// Restores the values from before the log's entry `start`. An open join must see that as a change
// too, so each variable's first entry stays in the log.
void VariableValues::Undo(size_t start, ir::InstId construct) {
  if (log_.size() == start) return;
  ++pass_;
  size_t kept = start;
  for (size_t i = start; i < log_.size(); ++i) {
    Variable& variable = variables_[log_[i].variable];
    if (variable.seen_in == pass_ || construct < log_[i].variable) continue;
    variable = {log_[i].earlier, pass_};
    log_[kept++] = log_[i];
  }
  log_.resize(kept);
  for (OpenedJoin& join : joins_) join.cursor = std::min(join.cursor, start);
}

VariableValues::Join VariableValues::OpenJoin(ir::InstId construct) {
  joins_.push_back({construct, log_.size(), log_.size()});
  return joins_.size() - 1;
}

void VariableValues::Arrive(Join join) {
  OpenedJoin& opened = joins_[join];
  for (; opened.cursor < log_.size(); ++opened.cursor) {
    const auto [variable, earlier] = log_[opened.cursor];
    if (opened.construct < variable) continue;
    opened.incoming.push_back({variable, Get(variable), opened.is_reached ? earlier : NodeId()});
  }
  opened.is_reached = true;
}

size_t VariableValues::CloseJoin() {
  const OpenedJoin join = std::move(joins_.back());
  joins_.pop_back();
  Undo(join.start, join.construct);
  ++pass_;
  for (const Incoming& incoming : join.incoming) {
    if (std::exchange(variables_[incoming.variable].seen_in, pass_) != pass_) {
      Set(incoming.variable, graph_.Add({}, {incoming.at_earlier_arrivals}));
    }
    graph_.Connect(Get(incoming.variable), incoming.value);
  }
  return join.incoming.size();
}

}  // namespace refract::wgsl
