#pragma once

#include <array>

#include "passes/debug/faults.h"
#include "passes/debug/places.h"

namespace refract::passes::debug {

// Finds data races, by keeping in each shadow cell who last read and wrote its granule.
//
// An access is stamped with its invocation, and with the number of barriers that the invocation has
// passed. Two accesses are concurrent if they are from different workgroups, or from different
// invocations that have passed equally many barriers. Every access exchanges its stamp atomically,
// so of two concurrent ones the later always sees the earlier, whatever order the driver chose.
class RaceChecks {
 public:
  // An atomic counts as a read, because it races only with plain writes.
  enum class Kind : uint8_t { kRead, kWrite, kAtomicStore };

  struct Access {
    Kind kind = Kind::kRead;
    Place place;
    uint32_t bytes = 0;
    Value message, note;  // These describe it as the later and as the earlier access of a race.
    Value hash;           // Of the value that a write stores.
  };

  RaceChecks(ReportBuffer& buffer, FaultSlot& faults, const WorkgroupState& state);

  // `is_ordered_otherwise` names the memory for which barriers are not the only order.
  void BeginEntryPoint(Builder& builder, Flags is_ordered_otherwise);
  void PassBarrier(Builder& builder, Flags flags);
  // Returns whether the access is to workgroup memory of which no granule has been written.
  Value Check(Builder& builder, const Access& access);
  Value Hash(Builder& builder, Value value) const;

 private:
  class Cell;

  FunctionId CheckGranule(Kind kind);
  FunctionId CheckGranules(Kind kind);

  ReportBuffer& buffer_;
  FaultSlot& faults_;
  const WorkgroupState& state_;
  // For buffers and for workgroup memory, the lowest stamp since the last barrier. It is 0 if
  // races are not looked for.
  std::array<Value, 2> clocks_;
  std::array<FunctionId, 3> check_granule_, check_granules_;
};

}  // namespace refract::passes::debug
