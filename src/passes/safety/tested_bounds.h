#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/id.h"
#include "ir/module.h"
#include "passes/common/counted_loop.h"

namespace refract::passes {

// Knows which comparisons of 32-bit integers must have held for control to reach an instruction.
// They come from the `if`s around it, from earlier `if`s that jump away, and from loops' tests.
class TestedBounds {
 public:
  TestedBounds(const ir::Module& module, const ir::Function& function);

  // Returns the largest value, read as unsigned, that the tests allow `value` to have at `inst`.
  std::optional<uint32_t> Highest(Value value, InstId inst);
  // Whether a test has shown, by `inst`, that `value` is at least `other`, both read as unsigned.
  bool IsAtLeast(Value value, Value other, InstId inst);
  // Whether a test has shown, by `inst`, that the index is less than that array's length.
  bool IsBelowLength(Value index, Value array, InstId inst);

 private:
  // Says that `lesser` is less than `greater`. The facts that hold at a place form a list.
  struct Fact {
    Value lesser, greater;
    bool may_be_equal = false;
    bool is_signed = false;
    Id<Fact> earlier;
  };
  using FactId = Id<Fact>;

  void Visit(ir::BlockId block, FactId facts);
  FactId Learn(Value condition, bool holds, FactId facts, int depth = 0);
  FactId LearnFromBranches(InstId inst, bool holds, FactId facts, int depth);
  SmallVector<Fact> FactsAbout(Value value, InstId inst, Value Fact::* side = &Fact::lesser);

  Value BitsOf(Value value) const;
  bool AreEqual(Value a, Value b, int depth = 0);
  std::optional<CountedLoop> LoopCountedBy(Value load);

  const ir::Module& module_;
  const ir::Function& function_;
  Arena<Fact> facts_;
  IdMap<InstId, FactId> facts_at_;
  IdMap<InstId, InstId> loop_testing_;  // For a value, the loop whose test compares it.
  std::optional<CountedLoops> loops_;
};

}  // namespace refract::passes
