#include "passes/workarounds/disguise_byte_swaps.h"

#include <cstdint>
#include <optional>
#include <utility>

#include "ir/queries.h"
#include "ir/rewrite.h"

namespace refract::workarounds {
namespace {

using Parameters = IdMap<ir::InstId, bool>;

// A search looks through at most this many masks and conversions, which keeps it short. Real code
// puts fewer around one shift.
constexpr int kLongestChain = 8;
constexpr ir::OpSet kShifts = {Op::kShl, Op::kShlMasked, Op::kShr, Op::kShrMasked};
constexpr ir::OpSet kScalings = {Op::kMul, Op::kMulNoWrap, Op::kDiv};
// A sender passes a value on unchanged, for example by storing it. The result of a receiver, such
// as a load, may be a value that was passed on in this way.
constexpr ir::OpSet kSenders = {Op::kCall, Op::kReturn,    Op::kStore,  Op::kYield,
                                Op::kLet,  Op::kConstruct, Op::kInsert, Op::kSelect};
constexpr ir::OpSet kReceivers = {Op::kParameter, Op::kCall,    Op::kLoad,    Op::kIf,
                                  Op::kLet,       Op::kExtract, Op::kSwizzle, Op::kConstruct,
                                  Op::kInsert,    Op::kSelect};

enum class Move : uint8_t { kNone, kUp, kDown };

bool HasShorts(const ir::Module& module) {
  for (const ir::FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    for (uint32_t index = 0; index < function.inst_count(); ++index) {
      const ir::Type type = module.types[function[ir::InstId(index)].type];
      if (type.bits == 16 && type.of_integers()) return true;
    }
  }
  return false;
}

// Looks for 16-bit integers in one function. `shorts` marks the parameters to which some caller
// passes one.
class ShortFinder {
 public:
  ShortFinder(ir::Module& module, const ir::Function& function, const Parameters& shorts)
      : module_(module), function_(function), shorts_(shorts) {}

  // Whether the value comes from a 16-bit integer, ignoring masks and conversions. If `shifts` is
  // given, the integer must also have passed through one of those ops.
  bool IsShort(Value value, std::optional<ir::OpSet> shifts = {}) const {
    bool awaits_shift = shifts.has_value();
    for (int step = 0; step < kLongestChain; ++step) {
      const ir::InstId inst = value.inst();
      if (!inst) return false;
      if (!awaits_shift && (module_.types[function_[inst].type].bits == 16 || shorts_.Get(inst))) {
        return true;
      }
      const Op op = function_.op(inst);
      const bool is_shift = shifts && shifts->Has(op);
      if (!is_shift && op != Op::kAnd && op != Op::kConvert) return false;
      awaits_shift &= !is_shift;
      value = Unmasked(inst);
    }
    return false;
  }

  bool AreHalvesOfASwap(Value left, Value right) const {
    return IsShort(left, ir::OpSet{Op::kShl, Op::kShlMasked}) &&
           IsShort(right, ir::OpSet{Op::kShr, Op::kShrMasked});
  }

  // If the value is another value shifted by 8 bits, returns the direction. Masks and conversions
  // are ignored, and multiplying or dividing by 256 counts as a shift.
  Move MoveOf(Value value) const {
    const ir::InstId inst = SourceOf(value).inst();
    if (!inst) return Move::kNone;
    const Op op = function_.op(inst);
    const auto has = [&](uint32_t index, int64_t number) {
      return IsNumber(function_.operand(inst, index), number);
    };
    if (!(kShifts.Has(op) && has(1, 8)) && !(kScalings.Has(op) && (has(0, 256) || has(1, 256)))) {
      return Move::kNone;
    }
    return op == Op::kShr || op == Op::kShrMasked || op == Op::kDiv ? Move::kDown : Move::kUp;
  }

  // Whether the value is the result of one of kReceivers, ignoring masks and conversions.
  bool IsReceived(Value value) const {
    const ir::InstId inst = SourceOf(value).inst();
    return inst && kReceivers.Has(function_.op(inst));
  }

 private:
  Value SourceOf(Value value) const {
    for (int step = 0; step < kLongestChain; ++step) {
      if (!function_.Is(value, Op::kAnd) && !function_.Is(value, Op::kConvert)) break;
      value = Unmasked(value.inst());
    }
    return value;
  }

  Value Unmasked(ir::InstId inst) const {
    const bool mask_is_first =
        function_.op(inst) == Op::kAnd && function_.operand(inst, 0).constant();
    return function_.operand(inst, mask_is_first ? 1 : 0);
  }

  bool IsNumber(Value value, int64_t number) const {
    return module_.IsKnown(value) && value == module_.Number(module_.TypeOf(value), number);
  }

  ir::Module& module_;
  const ir::Function& function_;
  const Parameters& shorts_;
};

// Whether the module passes on both a left and a right shift by 8 bits. The two halves of a swap
// could then be joined anywhere.
bool SendsBothHalves(ir::Module& module) {
  const Parameters none;
  bool sends_up = false;
  bool sends_down = false;
  ir::ForEach(module, kSenders, [&](const ir::Builder& builder, ir::InstId inst) {
    const ir::Function& function = builder.function();
    if (function.op(inst) == Op::kStore) {
      const ir::Space space = builder.TypeInfo(function.operand(inst, 0)).space;
      if (space != ir::Space::kFunction && space != ir::Space::kPrivate) return;
    }
    const ShortFinder finder(module, function, none);
    for (const Value operand : function.operands(inst)) {
      const Move move = finder.MoveOf(operand);
      sends_up |= move == Move::kUp;
      sends_down |= move == Move::kDown;
    }
  });
  return sends_up && sends_down;
}

void AddInstead(ir::Builder& builder, ir::InstId inst, Value x, Value y) {
  Value excess = builder.Emit(Op::kAnd, {x, y});
  if (builder.function().op(inst) == Op::kXor) excess = builder.Emit(Op::kAdd, {excess, excess});
  builder.function().Rewrite(inst, Op::kSub, {builder.Emit(Op::kAdd, {x, y}), excess});
}

}  // namespace

void DisguiseByteSwaps(ir::Module& module) {
  if (!ir::MayUse(module, {Op::kOr, Op::kXor}) || !HasShorts(module)) return;
  const bool halves_travel = SendsBothHalves(module);
  IdMap<ir::FunctionId, Parameters> shorts;
  for (size_t index = module.functions.size(); index-- > 0;) {  // Callers first.
    ir::Function& function = module[module.functions[index]];
    const Parameters own = std::move(shorts[module.functions[index]]);
    const ShortFinder finder(module, function, own);
    const auto may_be_swap = [&](Value x, Value y) {
      return finder.MoveOf(x) != Move::kNone || finder.AreHalvesOfASwap(x, y) ||
             (halves_travel && finder.IsReceived(x) && finder.IsReceived(y));
    };
    const auto visit = [&](ir::Builder& builder, ir::InstId inst) {
      const ir::ValueList x = function.operands(inst);
      if (function.op(inst) == Op::kCall) {
        const ir::FunctionId callee = x[0].function();
        for (size_t i = 1; i < x.size(); ++i) {
          if (finder.IsShort(x[i])) shorts[callee][module[callee].parameters[i - 1]] = true;
        }
      } else if (module.types[function[inst].type].of_integers() &&
                 (may_be_swap(x[0], x[1]) || may_be_swap(x[1], x[0]))) {
        AddInstead(builder, inst, x[0], x[1]);
      }
    };
    ir::ForEach(module, function, {Op::kCall, Op::kOr, Op::kXor}, visit);
  }
}

}  // namespace refract::workarounds
