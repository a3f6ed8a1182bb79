#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "passes/pointers/address_writes.h"
#include "passes/pointers/points_to.h"

namespace refract::passes::pointers {

// Follows addresses through one kernel, as pointers and as numbers, to find where it makes a
// pointer from bits that no address of this launch can have reached.
//
// A buffer holds such an address only where a store of one may come before the load. Other memory
// does not outlive the launch, so there any store will do.
class Provenance {
 public:
  Provenance(const Module& module, PlainTypes& plain, RawPointers& raw, const PointsTo& points_to)
      : module_(module), plain_(plain), raw_(raw), points_to_(points_to) {}

  // Unless `trusts_program_data`, the program-scope variables are like any other buffer.
  ForeignSources Find(InstanceId kernel, bool trusts_program_data);

 private:
  struct Frame {
    IdMap<InstId, bool> addresses;  // Of a typed pointer, it is about what that points to.
    bool returns_address = false;
    uint32_t walks = 0;  // In this round.
  };

  const Function& FunctionOf(InstanceId instance) const {
    return module_[points_to_[instance].function];
  }
  bool IsTypedPointer(InstanceId instance, Value value);
  bool HoldsAddress(InstanceId instance, Value value);
  void MarkAddress(InstanceId instance, Value value);
  void Raise(bool& fact) { changed_ |= !std::exchange(fact, true); }

  void Walk(InstanceId instance, ir::BlockId block);
  void WalkNested(InstanceId instance, InstId inst);
  bool Visit(InstanceId instance, InstId inst);
  bool VisitCall(InstanceId instance, InstId inst);
  bool VisitLoad(InstanceId instance, InstId inst);
  void VisitStore(InstanceId instance, Value pointer, Value value);

  bool IsWritten(Target place, uint32_t size);
  bool HasOneUse(InstanceId instance, InstId inst);
  void AddSources(InstanceId instance, InstId inst, TypeId type, Field field, Target place);

  const Module& module_;
  PlainTypes& plain_;
  RawPointers& raw_;
  const PointsTo& points_to_;

  InstanceId kernel_;
  bool trusts_program_data_ = false;
  std::map<InstanceId, Frame> frames_;
  std::vector<InstanceId> walked_;
  std::map<GlobalId, bool> typed_globals_;
  // A round reads all the writes of the one before, and so sees to the end of a loop.
  std::map<RootId, AddressWrites> writes_, next_writes_;
  size_t write_count_ = 0;
  Periods other_branches_;  // Of the constructs that the walk is in.
  Periods ended_branches_;  // Those that end the kernel.
  std::map<FunctionId, IdMap<InstId, uint32_t>> use_counts_;
  Moment now_ = 0;
  uint32_t loop_depth_ = 0;
  uint32_t call_depth_ = 0;
  bool changed_ = false;
  ForeignSources sources_;
};

}  // namespace refract::passes::pointers
