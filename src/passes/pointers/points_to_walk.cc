// The order in which PointsTo visits instructions.

#include <algorithm>
#include <set>
#include <utility>

#include "passes/pointers/points_to.h"

namespace refract::passes::pointers {

// Calls may nest as deeply as there are functions, so this keeps its own stack.
void PointsTo::Walk(InstanceId kernel) {
  struct Frame {
    InstanceId instance;
    size_t next = 0;
    bool is_bound = false;  // The next instruction is a call, whose callee has been walked.
    std::set<InstId> grown_variables;
  };
  std::vector<Frame> path;
  const auto enter = [&](InstanceId id) {
    if (std::exchange(instances_[id.index()].round, round_) != round_) path.push_back({id});
  };
  enter(kernel);
  while (!path.empty()) {
    Frame& frame = path.back();
    const FunctionId id = (*this)[frame.instance].function;
    if (frame.next == raw_[id].insts.size()) {
      Settle(frame.instance, std::move(frame.grown_variables));
      live_.push_back(frame.instance);
      path.pop_back();
      continue;
    }
    const InstId inst = raw_[id].insts[frame.next];
    if (module_[id].op(inst) == Op::kCall && !std::exchange(frame.is_bound, true)) {
      enter(BindCall(frame.instance, inst));
      continue;
    }
    const InstId grown = Visit(frame.instance, inst);
    if (grown && module_[id].op(inst) == Op::kStore) frame.grown_variables.insert(grown);
    frame.is_bound = false;
    ++frame.next;
  }
}

// In a loop, a store to a pointer variable reaches the loads above it. Following each such step
// here saves a round over the whole program. Calls wait for the next round.
void PointsTo::Settle(InstanceId instance, std::set<InstId> grown) {
  const FunctionId id = (*this)[instance].function;
  const Function& function = module_[id];
  if (grown.empty() || !function.MayUse({Op::kLoop})) return;

  std::vector<std::pair<InstId, InstId>> users;
  for (const InstId inst : raw_[id].insts) {
    if (function.op(inst) == Op::kCall) continue;
    for (const Value operand : function.operands(inst)) {
      if (operand.inst()) users.emplace_back(operand.inst(), inst);
    }
  }
  std::sort(users.begin(), users.end());

  while (!grown.empty()) {
    const InstId value = grown.extract(grown.begin()).value();
    auto use = std::lower_bound(users.begin(), users.end(), std::pair(value, InstId(0)));
    for (; use != users.end() && use->first == value; ++use) {
      if (const InstId next = Visit(instance, use->second)) grown.insert(next);
    }
  }
}

}  // namespace refract::passes::pointers
