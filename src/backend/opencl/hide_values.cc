#include "backend/opencl/hide_values.h"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/numbers.h"
#include "ir/rewrite.h"

namespace refract::opencl {
namespace {

using ir::InstId;
using ir::Op;
using ir::Value;

class Hider {
 public:
  void HideOperand(ir::Builder& builder, InstId inst, uint32_t index) {
    const Value value = builder.function().operand(inst, index);
    const ir::FunctionId hidden = FunctionFor(builder.module(), builder.TypeOf(value));
    builder.function().SetOperand(inst, index, builder.Call(hidden, {value}));
  }

 private:
  ir::FunctionId FunctionFor(ir::Module& module, ir::TypeId type) {
    ir::FunctionId& id = functions_[type];
    if (id) return id;
    id = module.AddFunction(kHidingBuiltin, type);
    module[id].opencl_builtin = module.names.Intern(kHidingBuiltin);
    const Value parameter = module[id].AddParameter(type);
    ir::Builder(module, module[id]).Emit(Op::kReturn, {parameter});
    return id;
  }

  IdMap<ir::TypeId, ir::FunctionId> functions_;
};

// Gives the instruction that made the value, behind names and conversions. None for a constant.
InstId OriginOf(const ir::Function& function, Value value) {
  while (function.Is(value, Op::kLet) || function.Is(value, Op::kConvert) ||
         function.Is(value, Op::kBitcast)) {
    value = function.operand(value.inst(), 0);
  }
  return value.inst();
}

// A variable's new value, if that is its old one plus or minus something.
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

// Which variables a function's loops compare with a limit, to decide whether they go on.
class LoopLimits {
 public:
  LoopLimits(const ir::Module& module, const ir::Function& function)
      : module_(module), function_(function) {
    for (const InstId inst : function.AllInsts()) {
      if (function.op(inst) == Op::kBreakUnless) Add(function.operand(inst, 0), true);
      if (function.op(inst) != Op::kIf) continue;
      if (Leaves(function.first_block(inst))) Add(function.operand(inst, 0), false);
      if (Leaves(function.second_block(inst))) Add(function.operand(inst, 0), true);
    }
  }

  bool StepsAway(Step step) const {
    return step.goes_up ? stays_above_.Get(step.variable) : stays_below_.Get(step.variable);
  }

 private:
  bool Leaves(ir::BlockId block) const {
    return function_.Is(function_[block].last, Op::kBreak) ||
           function_.Is(function_[block].last, Op::kReturn);
  }

  // Looks through the logic of a condition that has this value while the loop goes on.
  void Add(Value whole, bool whole_goes_on) {
    std::vector<std::pair<Value, bool>> parts = {{whole, whole_goes_on}};
    while (!parts.empty()) {
      const auto [part, goes_on] = parts.back();
      parts.pop_back();
      const InstId inst = OriginOf(function_, part);
      if (!inst || std::exchange((goes_on ? seen_true_ : seen_false_)[inst], true)) continue;
      const Op op = function_.op(inst);
      if (op == Op::kLt || op == Op::kLe || op == Op::kGt || op == Op::kGe) {
        const bool left_is_less = (op == Op::kLt || op == Op::kLe) == goes_on;
        Mark(function_.operand(inst, 0), left_is_less ? stays_below_ : stays_above_);
        Mark(function_.operand(inst, 1), left_is_less ? stays_above_ : stays_below_);
      } else if (op == Op::kNot || op == Op::kAnd || op == Op::kOr || op == Op::kIf) {
        for (const Value operand : function_.operands(inst)) {
          parts.emplace_back(operand, goes_on != (op == Op::kNot));
        }
        for (const ir::BlockId block : function_.blocks(inst)) {
          const InstId last = function_[block].last;
          if (function_.Is(last, Op::kYield))
            parts.emplace_back(function_.operand(last, 0), goes_on);
        }
      }
    }
  }

  void Mark(Value compared, IdMap<InstId, bool>& marks) const {
    const std::optional<Step> step = StepOf(module_, function_, compared);
    InstId variable = step ? step->variable : InstId();
    const InstId origin = OriginOf(function_, compared);
    if (function_.Is(origin, Op::kLoad)) variable = function_.operand(origin, 0).inst();
    if (variable) marks[variable] = true;
  }

  const ir::Module& module_;
  const ir::Function& function_;
  IdMap<InstId, bool> stays_above_, stays_below_;
  IdMap<InstId, bool> seen_true_, seen_false_;
};

// Whether a conversion, a mask or a shift leaves the value no more than 16 bits.
bool IsNarrow(const ir::Module& module, const ir::Function& function, Value value) {
  constexpr uint32_t kBits = 16;
  for (; value.inst(); value = function.operand(value.inst(), 0)) {
    const ir::Inst record = function[value.inst()];
    const ir::Type type = module.types[record.type];
    if (!type.of_integers()) return false;
    if (type.bits <= kBits) return true;
    if (record.op == Op::kLet || record.op == Op::kConvert) continue;
    if (record.op != Op::kAnd && record.op != Op::kShr) return false;
    const std::optional<int64_t> known = module.IntegerOf(function.operand(value.inst(), 1));
    if (!known) return false;
    return record.op == Op::kAnd ? *known >> kBits == 0 : *known + kBits >= type.bits;
  }
  return false;
}

}  // namespace

void HideWrappingCounters(ir::Module& module) {
  Hider hider;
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
      if (!loop || !limits.StepsAway(*step)) return;
      hider.HideOperand(builder, store, 1);
      // The assembler sees through an empty `asm`, and miscounts too when it unrolls the loop.
      function.SetFlags(loop,
                        Without(function[loop].flags, ir::Flags::kUnroll) | ir::Flags::kDontUnroll);
    });
  }
}

void HideNarrowFactors(ir::Module& module) {
  Hider hider;
  // `wide` is a 64-bit product, or the conversion of a product to 64 bits.
  const auto hide = [&](ir::Builder& builder, InstId wide) {
    const ir::Function& function = builder.function();
    const ir::Type type = builder.TypeInfo(wide);
    if (!type.is_scalar() || !type.of_integers() || type.bits != 64) return;
    const InstId product = OriginOf(function, wide);
    if (!function.Is(product, Op::kMul) && !function.Is(product, Op::kMulNoWrap)) return;
    const ir::Type factor = builder.TypeInfo(product);
    if (!factor.is_scalar() || factor.bits < 32) return;
    builder.MoveBefore(product);
    for (const uint32_t index : {0U, 1U}) {
      if (IsNarrow(module, function, function.operand(product, index))) {
        hider.HideOperand(builder, product, index);
      }
    }
  };
  ir::ForEach(module, {Op::kMul, Op::kMulNoWrap, Op::kConvert}, hide);
}

}  // namespace refract::opencl
