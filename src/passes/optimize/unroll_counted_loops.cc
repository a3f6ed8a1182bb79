#include "passes/optimize/unroll_counted_loops.h"

#include <optional>
#include <ranges>
#include <vector>

#include "ir/folder.h"
#include "ir/rewrite.h"
#include "passes/common/counted_loop.h"
#include "passes/optimize/code_size.h"

namespace refract::passes {
namespace {

// The largest size of all the copies together, without and with the source's request.
constexpr uint64_t kMaxSize = 256;
constexpr uint64_t kMaxRequestedSize = 4096;

uint64_t MaxSizeFor(const ir::Function& function, InstId loop, uint64_t trips) {
  const Flags hints = function[loop].flags;
  if (!Has(hints, Flags::kUnroll)) return Has(hints, Flags::kDontUnroll) ? 0 : kMaxSize;
  const uint32_t count = function.unroll_count_of(loop);
  return count == 0 || count >= trips ? kMaxRequestedSize : 0;
}

// Returns the size of one trip, or nothing if that passes `limit` or the loop has another jump than
// its test.
std::optional<uint64_t> SizeOfTrip(const ir::Module& module, const ir::Function& function,
                                   InstId loop, InstId test, uint64_t limit) {
  uint64_t size = 0;
  for (const ir::BlockId block : function.blocks(loop)) {
    if (function.IsTerminated(block)) return std::nullopt;
    for (const InstId inst : function.AllInsts(block)) {
      const Op op = function.op(inst);
      InstId target;
      if (op == Op::kBreak) target = function.Enclosing(inst, {Op::kLoop, Op::kSwitch});
      if (op == Op::kContinue || op == Op::kBreakUnless) {
        target = function.Enclosing(inst, {Op::kLoop});
      }
      size += SizeOf(module, function, inst);
      if (size > limit || (target == loop && inst != test)) return std::nullopt;
    }
  }
  return size;
}

void Unroll(ir::Module& module, ir::Function& function, InstId loop, const CountedLoop& counted,
            uint64_t trips, IdMap<InstId, Value>& copies) {
  const InstId test = counted.test;
  const TypeId type = function[counted.step].type;
  Value counter = function.operand(counted.counter, 0);
  Builder builder(module, function);
  builder.MoveBefore(loop);
  for (uint64_t trip = 0; trip < trips; ++trip) {
    for (const ir::BlockId block : function.blocks(loop)) {
      ir::CloneBlock(builder, function, block, copies);
    }
    function.Remove(copies[test].inst());
    counter = ir::Fold(module, function.op(counted.step), type,
                       {counter, function.operand(counted.step, 1)})
                  .value;
    REFRACT_CHECK(counter);  // The counter of a counted loop never overflows.
    function.Replace(copies[counted.step].inst(), counter);
  }
  // What precedes the test runs once more, and may have effects.
  for (const InstId inst : function.Insts(function.first_block(loop))) {
    copies[inst] = {};  // These stay in the function, so another loop's copies must not use ours.
    if (inst == test) break;
    function.Place(inst, function.parent(loop), loop);
  }
  function.Remove(loop);
}

}  // namespace

void UnrollCountedLoops(ir::Module& module) {
  uint64_t growth = 0;
  for (const FunctionId id : module.functions) {
    ir::Function& function = module[id];
    if (!function.MayUse({Op::kBreakUnless})) continue;
    const CountedLoops counted_loops(module, function);
    std::vector<InstId> loops;
    for (const InstId inst : function.AllInsts()) {
      if (function.op(inst) == Op::kLoop) loops.push_back(inst);
    }
    IdMap<InstId, Value> copies;
    // Inner loops go first, so that an outer loop's size includes their copies.
    for (const InstId loop : std::views::reverse(loops)) {
      const std::optional<CountedLoop> counted = counted_loops.Of(loop);
      const std::optional<uint64_t> trips =
          counted ? CountTrips(module, function, *counted) : std::nullopt;
      if (!counted || !trips || *trips == 0) continue;
      const std::optional<uint64_t> size = SizeOfTrip(module, function, loop, counted->test,
                                                      MaxSizeFor(function, loop, *trips) / *trips);
      if (!size || growth + (*size * *trips) > kMaxGrowth) continue;
      growth += *size * *trips;
      Unroll(module, function, loop, *counted, *trips, copies);
    }
  }
}

}  // namespace refract::passes
