#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/id.h"
#include "ir/module.h"

namespace refract::passes {

// A loop of the form `for (var i = first; i < limit; i += step)`, or the same with <=, > or >=, in
// which only the step writes the counter and the counter cannot wrap. Such a loop always ends.
struct CountedLoop {
  ir::InstId counter;  // The var.
  ir::InstId test;     // The break_unless.
  ir::InstId step;     // The add or sub.
  // The range of the counter in the body, after the test.
  int64_t lowest = 0;
  int64_t highest = 0;
  bool counts_up = false;
};

// Returns how many times the loop's test passes, if its first value and its limit are constants.
std::optional<uint64_t> CountTrips(const ir::Module& module, const ir::Function& function,
                                   const CountedLoop& counted);

// A snapshot of one function's counted loops.
class CountedLoops {
 public:
  CountedLoops(const ir::Module& module, const ir::Function& function);

  std::optional<CountedLoop> Of(ir::InstId loop) const;
  // If the load reads a loop's counter at a point where `lowest` and `highest` hold, returns that
  // loop.
  std::optional<CountedLoop> Bounding(ir::InstId load);

 private:
  std::optional<CountedLoop> Recognize(ir::InstId loop, ir::InstId test);
  uint32_t WritersOf(ir::InstId var);
  uint32_t PositionOf(ir::InstId inst);
  std::optional<int64_t> FindStep(ir::InstId loop, CountedLoop& counted) const;
  bool IsLoadOf(ir::Value value, ir::InstId var, ir::BlockId block) const;

  const ir::Module& module_;
  const ir::Function& function_;
  // Each of these two takes a walk through the function, and so is made on first use.
  std::optional<IdMap<ir::InstId, uint32_t>> writers_, positions_;
  std::vector<CountedLoop> counted_;
  IdMap<ir::InstId, std::optional<uint32_t>> loops_;  // Indices into counted_.
  IdMap<ir::InstId, ir::InstId> loop_of_counter_;
};

}  // namespace refract::passes
