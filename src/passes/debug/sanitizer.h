#pragma once

#include "ir/analysis.h"
#include "passes/debug/barrier_checks.h"
#include "passes/debug/memory_checks.h"
#include "passes/debug/value_checks.h"

namespace refract::passes::debug {

// Adds all the checks of Options::sanitize, in one walk of each function.
class Sanitizer {
 public:
  // `functions` are the program's own, with callees before their callers.
  Sanitizer(ReportBuffer& buffer, FaultSlot& faults, std::span<const FunctionId> functions);

  // `entry` is null unless the function is an entry point's, and `reached` then says what it uses.
  void CheckFunction(FunctionId id, const ir::EntryPoint* entry,
                     const ir::CallGraph::Uses* reached);
  // Call this where an invocation ends or is discarded, once every function has been checked.
  void End(Builder& builder);

 private:
  bool IsLibrary(FunctionId id) const;
  void CheckInst(Builder& builder, InstId inst, const Uses& uses);

  ReportBuffer& buffer_;
  ir::Module& module_;
  Flags is_ordered_otherwise_;
  FaultSlot unwritten_reads_;
  WorkgroupState state_;
  Places places_;
  ValueChecks values_;
  RaceChecks races_;
  MemoryChecks memory_;
  BarrierChecks barriers_;
};

}  // namespace refract::passes::debug
