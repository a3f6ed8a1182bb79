#pragma once

#include "passes/debug/race_checks.h"
#include "passes/debug/written_bytes.h"

namespace refract::passes::debug {

// Checks each load, store and atomic: that a kernel's pointer is inside its variable or buffer,
// that the access races with no other, and that what it reads has been written.
class MemoryChecks {
 public:
  MemoryChecks(ReportBuffer& buffer, FaultSlot& faults, FaultSlot& unwritten_reads,
               RaceChecks& races);

  // Returns the Place::shadow of a kernel's variable.
  Value Declare(Builder& builder, InstId var, const Uses& uses) {
    return written_.Declare(builder, var, uses);
  }
  // The builder is just before the instruction, which this may replace.
  void Check(Builder& builder, InstId inst, Place place, const Uses& uses);

 private:
  struct Access;

  Value CheckRange(Builder& builder, const Access& access);
  void NoteIfUntracked(Builder& builder, const Access& access);
  Value CheckPrivate(Builder& builder, const Access& access);
  Value CheckShared(Builder& builder, const Access& access);
  void ReportUnwritten(Builder& builder, const Access& access, Value is_unwritten,
                       const Uses& uses);

  ReportBuffer& buffer_;
  FaultSlot& faults_;
  FaultSlot& unwritten_reads_;
  RaceChecks& races_;
  WrittenBytes written_;
  bool is_workgroup_zeroed_;
  // Set once the invocation has written private memory without knowing which variable that was.
  Value lost_track_;
  FunctionId check_range_;
};

}  // namespace refract::passes::debug
