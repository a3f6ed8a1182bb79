#include "passes/common/counted_loop.h"

#include <cstdlib>

#include "ir/op_table.h"

namespace refract::passes {

// A load only reads its variable, and the other ops here take no pointer to a scalar.
constexpr ir::OpSet kNeverWrite =
    ir::OpSet{Op::kLoad, Op::kAccess, Op::kExtract, Op::kSwizzle, Op::kSplat} |
    ir::OpsIn(ir::Category::kArithmetic, ir::Category::kMath, ir::Category::kTranscendental,
              ir::Category::kVector, ir::Category::kMatrix);

std::optional<uint64_t> CountTrips(const ir::Module& module, const ir::Function& function,
                                   const CountedLoop& counted) {
  const InstId loop = function[function.parent(counted.test)].owner;
  const InstId comparison = function.operand(counted.test, 0).inst();
  // A counter that is declared further out may have been advanced by an earlier run of the loop.
  if (function.parent(counted.counter) != function.parent(loop) ||
      function[counted.counter].operand_count == 0 ||
      !module.IntegerOf(function.operand(counted.counter, 0)) ||
      !module.IntegerOf(function.operand(comparison, 1))) {
    return std::nullopt;
  }
  if (counted.highest < counted.lowest) return 0;
  const int64_t step = std::abs(module.IntegerOf(function.operand(counted.step, 1)).value_or(1));
  return ((counted.highest - counted.lowest) / step) + 1;
}

CountedLoops::CountedLoops(const ir::Module& module, const ir::Function& function)
    : module_(module), function_(function) {
  if (!function.MayUse({Op::kBreakUnless})) return;
  function.ForEachInst([&](InstId loop) {
    if (function.op(loop) != Op::kLoop) return;
    for (const InstId inst : function.Insts(function.first_block(loop))) {
      // A nested block might hold a `continue` that skips the tests after it.
      if (function.first_block(inst)) return;
      if (function.op(inst) != Op::kBreakUnless) continue;
      if (const std::optional<CountedLoop> counted = Recognize(loop, inst)) {
        loop_of_counter_[counted->counter] = loop;
        loops_[loop] = static_cast<uint32_t>(counted_.size());
        counted_.push_back(*counted);
      }
    }
  });
}

// Returns how many of a scalar var's uses are not loads.
uint32_t CountedLoops::WritersOf(InstId var) {
  if (!writers_) {
    IdMap<InstId, uint32_t>& writers = writers_.emplace(function_.inst_count());
    function_.ForEachInst([&](InstId inst) {
      const ir::Inst record = function_[inst];
      if (kNeverWrite.Has(record.op)) return;
      for (uint32_t index = 0; index < record.operand_count; ++index) {
        if (const InstId used = function_.operand(inst, index).inst()) ++writers[used];
      }
    });
  }
  return writers_->Get(var);
}

// Returns the instruction's position in program order.
uint32_t CountedLoops::PositionOf(InstId inst) {
  if (!positions_) {
    IdMap<InstId, uint32_t>& positions = positions_.emplace(function_.inst_count());
    uint32_t position = 0;
    for (const InstId each : function_.AllInsts()) positions[each] = ++position;
  }
  return positions_->Get(inst);
}

std::optional<CountedLoop> CountedLoops::Of(InstId loop) const {
  const std::optional<uint32_t> index = loops_.Get(loop);
  return index ? std::optional(counted_[*index]) : std::nullopt;
}

std::optional<CountedLoop> CountedLoops::Bounding(InstId load) {
  const InstId variable = function_.operand(load, 0).inst();
  const std::optional<CountedLoop> counted = Of(loop_of_counter_.Get(variable));
  // A loop may test two counters, and we keep the range of only the last.
  if (!counted || counted->counter != variable) return std::nullopt;
  // Between the test and the step, the counter keeps the value that passed the test.
  const uint32_t position = PositionOf(load);
  if (position < PositionOf(counted->test) || position > PositionOf(counted->step)) {
    return std::nullopt;
  }
  return counted;
}

std::optional<CountedLoop> CountedLoops::Recognize(InstId loop, InstId test) {
  const ir::BlockId body = function_.first_block(loop);
  const InstId comparison = function_.operand(test, 0).inst();
  if (!comparison) return std::nullopt;
  const Op op = function_.op(comparison);
  if (!ir::kComparisonOps.Has(op) || op == Op::kEq || op == Op::kNe) return std::nullopt;

  const Value tested = function_.operand(comparison, 0);
  if (!function_.Is(tested, Op::kLoad)) return std::nullopt;
  CountedLoop counted = {.counter = function_.operand(tested.inst(), 0).inst(), .test = test};
  const ir::TypeId type = function_[tested.inst()].type;
  if ((type != ir::kI32 && type != ir::kU32) || !function_.Is(counted.counter, Op::kVar) ||
      function_.parent(counted.counter) == body || !IsLoadOf(tested, counted.counter, body) ||
      !function_[function_.second_block(loop)].first || WritersOf(counted.counter) != 1) {
    return std::nullopt;
  }
  const std::optional<int64_t> step = FindStep(loop, counted);
  const bool upwards = op == Op::kLt || op == Op::kLe;
  if (!step || *step == 0 || (*step > 0) != upwards) return std::nullopt;

  // An unknown limit may have any value, and may even change, so assume the extreme of the type.
  const int64_t minimum = type == ir::kI32 ? INT32_MIN : 0;
  const int64_t maximum = type == ir::kI32 ? INT32_MAX : int64_t{UINT32_MAX};
  const int64_t limit =
      module_.IntegerOf(function_.operand(comparison, 1)).value_or(upwards ? maximum : minimum);
  const std::optional<int64_t> first =
      function_[counted.counter].operand_count == 0
          ? std::nullopt
          : module_.IntegerOf(function_.operand(counted.counter, 0));
  counted.counts_up = upwards;
  counted.lowest = upwards ? first.value_or(minimum) : limit + (op == Op::kGt ? 1 : 0);
  counted.highest = upwards ? limit - (op == Op::kLt ? 1 : 0) : first.value_or(maximum);
  if (upwards ? counted.highest + *step > maximum : counted.lowest + *step < minimum)
    return std::nullopt;
  return counted;
}

// Returns the constant that the continuing block adds to the counter, and sets `counted.step`.
std::optional<int64_t> CountedLoops::FindStep(InstId loop, CountedLoop& counted) const {
  const ir::BlockId continuing = function_.second_block(loop);
  for (const InstId inst : function_.Insts(continuing)) {
    if (function_.op(inst) != Op::kStore || function_.operand(inst, 0) != Value(counted.counter))
      continue;
    counted.step = function_.operand(inst, 1).inst();
    if (!counted.step) return std::nullopt;
    const Op op = function_.op(counted.step);
    const bool adds = op == Op::kAdd || op == Op::kAddNoWrap;
    if ((!adds && op != Op::kSub && op != Op::kSubNoWrap) ||
        !IsLoadOf(function_.operand(counted.step, 0), counted.counter, continuing)) {
      return std::nullopt;
    }
    const std::optional<int64_t> amount = module_.IntegerOf(function_.operand(counted.step, 1));
    return amount && !adds ? std::optional(-*amount) : amount;
  }
  return std::nullopt;
}

bool CountedLoops::IsLoadOf(Value value, InstId var, ir::BlockId block) const {
  return function_.Is(value, Op::kLoad) && function_.parent(value.inst()) == block &&
         function_.operand(value.inst(), 0) == Value(var);
}

}  // namespace refract::passes
