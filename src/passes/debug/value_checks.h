#pragma once

#include "passes/debug/faults.h"
#include "passes/debug/uses.h"

namespace refract::passes::debug {

// The checks that need only an instruction's own operands. Each is called with the builder just
// before the instruction, and does nothing if the instruction cannot fail.
class ValueChecks {
 public:
  ValueChecks(ReportBuffer& buffer, FaultSlot& faults) : buffer_(buffer), faults_(faults) {}

  // Takes an `access` or an `extract`, and clamps its index. Returns whether the index was in
  // range, or no value if it was not checked.
  Value CheckIndex(Builder& builder, InstId inst, const Uses& uses);
  // Takes a load or a store of a texel.
  void CheckTexel(Builder& builder, InstId inst, const Uses& uses);
  void CheckIntegerDivision(Builder& builder, InstId inst, const Uses& uses);
  // Takes an op that gives floats, or a call of a builtin that does.
  void CheckFinite(Builder& builder, InstId inst, const Uses& uses);

 private:
  // Records a fault whose message has each of `values` in place of a "$". If they are too large to
  // show, the message is `brief`.
  void Record(Builder& builder, std::string_view message, Values values,
              std::string_view brief = {});
  Value IsFinite(Builder& builder, Value value);

  ReportBuffer& buffer_;
  FaultSlot& faults_;
  IdMap<TypeId, FunctionId> is_finite_;
};

}  // namespace refract::passes::debug
