#pragma once

#include "passes/debug/faults.h"
#include "passes/debug/workgroup_state.h"

namespace refract::passes::debug {

// Finds barriers that only some invocations of a workgroup reach.
//
// What a driver does at such a barrier is undefined, so the fault must be seen beforehand. Each
// invocation therefore announces every barrier before it waits there, and announces its end too.
// Whoever comes second sees that the two announcements disagree.
//
// That is not enough on PoCL, which sends a whole workgroup the way that its first invocation took.
// So where a branch decides whether a barrier comes next, each invocation also announces its
// choice.
class BarrierChecks {
 public:
  BarrierChecks(ReportBuffer& buffer, FaultSlot& faults, const WorkgroupState& state);

  // Call this before anything else changes the function, and after doing so for its callees.
  void CheckFunction(FunctionId id, bool is_entry_point);
  // Call this where an entry point ends.
  void CheckEnd(Builder& builder);

 private:
  Span FindCertainBarrier(const ir::Function& function, InstId first, const ir::OpSet& exits) const;
  Span FindDecidedBarrier(const ir::Function& function, InstId branch) const;
  Value MessageAt(Span barrier);
  void Arrive(Builder& builder, Value message);
  void Choose(Builder& builder, Value condition, Value message);

  ReportBuffer& buffer_;
  FaultSlot& faults_;
  const WorkgroupState& state_;
  Value passed_;  // The number of barriers that the invocation has come to.
  uint32_t next_choice_word_;
  IdMap<FunctionId, Span> certain_barriers_;  // The barrier that every call comes to first.
  FunctionId arrive_, choose_, end_;
};

}  // namespace refract::passes::debug
