#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ir/module.h"
#include "passes/common/counted_loop.h"
#include "passes/safety/tested_bounds.h"

namespace refract::passes {

// What the whole module shows about the inputs of its functions.
class FunctionInputs {
 public:
  // The most invocations that any workgroup has, along each axis and in all.
  struct Workgroup {
    std::array<uint64_t, 3> size{};
    uint64_t invocations = 0;
  };
  struct Call {
    FunctionId caller;
    InstId inst;
  };

  explicit FunctionInputs(const ir::Module& module);

  // It is absent if an override or the launch chooses some entry point's size.
  const std::optional<Workgroup>& largest_workgroup() const { return largest_workgroup_; }
  std::span<const Call> CallsOf(FunctionId callee);

 private:
  const ir::Module& module_;
  std::optional<Workgroup> largest_workgroup_;
  std::optional<IdMap<FunctionId, std::vector<Call>>> calls_;  // They are found on first use.
};

// Proves that indices are in range, by finding an upper bound on each. Every 32-bit integer is read
// as unsigned, so a value that may be negative, or whose arithmetic may wrap, has no useful bound.
class IndexRanges {
 public:
  // With `uses_tests`, the program's own comparisons count as proof.
  IndexRanges(const ir::Module& module, FunctionId id, FunctionInputs& inputs, bool uses_tests)
      : module_(module), id_(id), function_(module[id]), inputs_(inputs), uses_tests_(uses_tests) {}

  // Whether the index of an access or an extract is always less than the number of elements.
  bool IsInRange(InstId inst, const ir::Type& indexed);

 private:
  uint64_t Highest(Value value, int depth = 0);
  uint64_t HighestResult(InstId inst, int depth);
  uint64_t HighestDifference(InstId inst, int depth);
  uint64_t HighestLane(Value vector, std::optional<uint32_t> lane);
  uint64_t HighestArgument(InstId parameter, std::optional<uint32_t> lane);
  uint64_t HighestLoad(InstId load);
  std::optional<uint32_t> KnownOperand(InstId inst, uint32_t index) const;

  const ir::Module& module_;
  FunctionId id_;
  const ir::Function& function_;
  FunctionInputs& inputs_;
  bool uses_tests_;
  // This object serves a callee's question about one argument, so it must do only constant work.
  bool is_for_callee_ = false;
  std::optional<CountedLoops> loops_;
  std::optional<TestedBounds> tests_;
  InstId user_;  // The instruction whose index we are looking at.
};

}  // namespace refract::passes
