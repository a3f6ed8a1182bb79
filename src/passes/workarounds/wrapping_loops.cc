#include "passes/workarounds/wrapping_loops.h"

#include <cstdint>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "base/numbers.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/workarounds/never.h"

namespace refract::workarounds {
namespace {

// Returns the instruction that made the value, looking through lets and conversions. A constant has
// none.
InstId OriginOf(const ir::Function& function, Value value) {
  return ir::LookThrough(function, value, {Op::kLet, Op::kConvert, Op::kBitcast}).inst();
}

// Describes a value of the form `variable + n` or `variable - n`.
struct Step {
  InstId variable;
  bool goes_up = false;
};

std::optional<Step> StepOf(const ir::Module& module, const ir::Function& function, Value value) {
  const InstId sum = OriginOf(function, value);
  if (!function.Is(sum, Op::kAdd) && !function.Is(sum, Op::kSub)) return std::nullopt;
  const ir::Type type = module.types[function[sum].type];
  if (!type.is_scalar() || !type.of_integers() || type.bits < 32) return std::nullopt;
  const uint32_t old = function.operand(sum, 0).constant() && function.op(sum) == Op::kAdd ? 1 : 0;
  const InstId load = OriginOf(function, function.operand(sum, old));
  if (!function.Is(load, Op::kLoad)) return std::nullopt;
  const int64_t amount = module.IntegerOf(function.operand(sum, 1 - old)).value_or(1);
  return Step{function.operand(load, 0).inst(),
              (function.op(sum) == Op::kAdd) == (SignExtend(amount, type.bits) > 0)};
}

// Finds the variables that each loop of a function compares with a limit in an exit condition.
class LoopLimits {
 public:
  LoopLimits(const ir::Module& module, const ir::Function& function)
      : module_(module), function_(function) {
    for (const InstId inst : function.AllInsts()) {
      if (function.op(inst) == Op::kBreakUnless) AddExit(inst, true);
      if (function.op(inst) != Op::kIf) continue;
      if (Leaves(function.first_block(inst))) AddExit(inst, false);
      if (Leaves(function.second_block(inst))) AddExit(inst, true);
    }
  }

  bool StepsAway(InstId loop, Step step) const {
    return limits_.contains({loop, step.variable, step.goes_up ? Side::kAbove : Side::kBelow});
  }

 private:
  // Says on which side of its limit a variable must be for the loop to continue.
  enum class Side : uint8_t { kBelow, kAbove };

  bool Leaves(ir::BlockId block) const {
    return function_.Is(function_[block].last, Op::kBreak) ||
           function_.Is(function_[block].last, Op::kReturn);
  }

  // Records the comparisons in an exit's condition, looking through `!`, `&&` and `||`.
  // `value_to_go_on` is the value that the condition has while the loop continues.
  void AddExit(InstId exit, bool value_to_go_on) {
    const InstId loop = function_.Enclosing(exit, {Op::kLoop});
    if (!loop) return;
    std::vector<std::pair<Value, bool>> parts = {{function_.operand(exit, 0), value_to_go_on}};
    while (!parts.empty()) {
      const auto [part, goes_on] = parts.back();
      parts.pop_back();
      const InstId inst = OriginOf(function_, part);
      if (!inst || !seen_.emplace(inst, goes_on).second) continue;
      const Op op = function_.op(inst);
      if (op == Op::kLt || op == Op::kLe || op == Op::kGt || op == Op::kGe) {
        const bool left_is_less = (op == Op::kLt || op == Op::kLe) == goes_on;
        AddLimit(loop, function_.operand(inst, 0), left_is_less ? Side::kBelow : Side::kAbove);
        AddLimit(loop, function_.operand(inst, 1), left_is_less ? Side::kAbove : Side::kBelow);
      } else if (op == Op::kNot || op == Op::kAnd || op == Op::kOr || op == Op::kIf) {
        for (const Value operand : function_.operands(inst)) {
          parts.emplace_back(operand, goes_on != (op == Op::kNot));
        }
        for (const ir::BlockId block : function_.blocks(inst)) {
          const InstId last = function_[block].last;
          if (!function_.Is(last, Op::kYield)) continue;
          parts.emplace_back(function_.operand(last, 0), goes_on);
        }
      }
    }
  }

  void AddLimit(InstId loop, Value compared, Side side) {
    const InstId origin = OriginOf(function_, compared);
    if (function_.Is(origin, Op::kLoad)) {
      limits_.emplace(loop, function_.operand(origin, 0).inst(), side);
    } else if (const std::optional<Step> step = StepOf(module_, function_, compared)) {
      limits_.emplace(loop, step->variable, side);
    }
  }

  const ir::Module& module_;
  const ir::Function& function_;
  std::set<std::tuple<InstId, InstId, Side>> limits_;  // A loop, a variable and its side.
  std::set<std::pair<InstId, bool>> seen_;
};

}  // namespace

void KeepWrappingLoopsRolled(ir::Module& module,
                             absl::FunctionRef<void(ir::Builder&, InstId store)> hide_step) {
  for (const ir::FunctionId id : std::vector(module.functions)) {
    ir::Function& function = module[id];
    if (!function.MayUse({Op::kLoop})) continue;
    const LoopLimits limits(module, function);
    ir::ForEach(module, function, {Op::kStore}, [&](ir::Builder& builder, InstId store) {
      const std::optional<Step> step = StepOf(module, function, function.operand(store, 1));
      if (!step || !step->variable || function.operand(store, 0).inst() != step->variable) return;
      const ir::Type stored = builder.TypeInfo(function.operand(store, 1));
      if (!stored.is_scalar() || !stored.of_integers() || stored.bits < 32) return;
      const InstId loop = function.Enclosing(store, {Op::kLoop});
      if (!limits.StepsAway(loop, *step)) return;
      function.SetFlags(loop, Without(function[loop].flags, Flags::kUnroll) | Flags::kDontUnroll);
      hide_step(builder, store);
    });
  }
}

void DisguiseWrappingLoops(ir::Module& module) {
  const bool is_compute = HasOnlyComputeStages(module);
  KeepWrappingLoopsRolled(module, [&](ir::Builder& builder, InstId store) {
    if (!is_compute) return;
    const Value next = builder.function().operand(store, 1);
    const Value hidden =
        builder.Emit(Op::kSelect, {EmitNever(builder), builder.Like(next, 0), next});
    builder.function().SetOperand(store, 1, hidden);
  });
}

}  // namespace refract::workarounds
