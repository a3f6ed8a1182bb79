#include "passes/debug/barrier_checks.h"

#include <vector>

#include "ir/ops/formula.h"
#include "passes/debug/helpers.h"

namespace refract::passes::debug {
namespace {

using enum ir::Op;

// The words at the start of a workgroup's region. The first holds the latest barrier: its message
// in the low bits, and above them its position in the order of barriers. The choices follow these.
enum Word : uint8_t { kLatestBarrier, kHasEnded, kFirstChoice };
constexpr uint32_t kMessageBits = 22;

constexpr ir::OpSet kExits = {kReturn, kBreak, kBreakUnless, kContinue};

// Whether the instruction is or contains one of `exits` that may skip what follows it.
bool MayLeave(const ir::Function& function, InstId inst, ir::OpSet exits) {
  if (exits.Has(function.op(inst))) return true;
  if (function.op(inst) == kLoop) exits = exits - ir::OpSet{kBreak, kBreakUnless, kContinue};
  if (function.op(inst) == kSwitch) exits = exits - ir::OpSet{kBreak};
  for (const ir::BlockId block : function.blocks(inst)) {
    for (const InstId nested : function.Insts(block)) {
      if (MayLeave(function, nested, exits)) return true;
    }
  }
  return false;
}

// Returns the first word of the workgroup's region, and leaves the function if there is none.
Value RequireRegion(Builder& builder, const WorkgroupState& state) {
  const Value region = state.Region(builder);
  ReturnIf(builder, builder.Emit(kEq, {region, builder.U32(0)}));
  return region;
}

}  // namespace

BarrierChecks::BarrierChecks(ReportBuffer& buffer, FaultSlot& faults, const WorkgroupState& state)
    : buffer_(buffer),
      faults_(faults),
      state_(state),
      passed_(AddPrivate(buffer.module(), "barriers_passed", ir::kU32)),
      next_choice_word_(kFirstChoice) {}

// Finds a barrier that is reached from `first` unless one of `exits` comes before it.
Span BarrierChecks::FindCertainBarrier(const ir::Function& function, InstId first,
                                       const ir::OpSet& exits) const {
  for (InstId inst = first; inst && !MayLeave(function, inst, exits); inst = function.next(inst)) {
    if (function.op(inst) == kBarrier) return function.span_of(inst);
    if (function.op(inst) != kCall) continue;
    if (const Span span = certain_barriers_.Get(function.operand(inst, 0).function())) return span;
  }
  return {};
}

// Finds a barrier that only one outcome of an `if` or a `break_unless` leads to.
Span BarrierChecks::FindDecidedBarrier(const ir::Function& function, InstId branch) const {
  // Choices can be compared only if a barrier comes between any two that one invocation makes.
  for (InstId loop = function.Enclosing(branch, {kLoop}); loop;
       loop = function.Enclosing(loop, {kLoop})) {
    if (!FindCertainBarrier(function, function[function.first_block(loop)].first, {kContinue})) {
      return {};
    }
  }
  uint32_t ways_out = function.op(branch) == kBreakUnless ? 1 : 0;
  for (const ir::BlockId block : function.blocks(branch)) {
    if (const Span span = FindCertainBarrier(function, function[block].first, kExits)) return span;
    if (function.Is(function[block].last, kReturn) || function.Is(function[block].last, kBreak)) {
      ++ways_out;
    }
  }
  return ways_out == 1 ? FindCertainBarrier(function, function.next(branch), kExits) : Span();
}

Value BarrierChecks::MessageAt(Span barrier) {
  return buffer_.AddMessage(barrier,
                            "divergent barrier: only some invocations of the workgroup reach this");
}

void BarrierChecks::CheckFunction(FunctionId id, bool is_entry_point) {
  ir::Function& function = buffer_.module()[id];
  certain_barriers_[id] =
      FindCertainBarrier(function, function[ir::Function::body()].first, kExits);
  const bool compares_choices = is_entry_point || certain_barriers_[id];
  std::vector<std::pair<InstId, Span>> sites;
  for (const InstId inst : function.AllInsts()) {
    const Op op = function.op(inst);
    if (op == kBarrier) sites.emplace_back(inst, function.span_of(inst));
    if (!compares_choices || (op != kIf && op != kBreakUnless)) continue;
    if (const Span barrier = FindDecidedBarrier(function, inst)) sites.emplace_back(inst, barrier);
  }
  Builder builder(buffer_.module(), function);
  for (const auto& [inst, barrier] : sites) {
    builder.MoveBefore(inst);
    if (function.op(inst) == kBarrier) {
      Arrive(builder, MessageAt(barrier));
    } else if (next_choice_word_ < fault_layout::kWorkgroupWords) {
      Choose(builder, function.operand(inst, 0), MessageAt(barrier));
    }
  }
}

void BarrierChecks::Arrive(Builder& builder, Value message) {
  const auto body = [&](Builder& b, Values x) {
    const ir::Formula f(b);
    const Value region = RequireRegion(b, state_);
    const Value number = f(kAdd, {b.Load(passed_), b.U32(1)});
    b.Store(passed_, number);
    const Value mine = f(kOr, {f(kShl, {number, b.U32(kMessageBits)}), x[0]});
    const Value latest = buffer_.Atomic(b, kAtomicExchange, region, {mine});
    // Is another invocation waiting at a different barrier, which has the same position?
    const Value is_elsewhere =
        f(kAnd,
          {f(kNe, {latest, mine}), f(kLt, {f(kXor, {latest, mine}), b.U32(1U << kMessageBits)})});
    const Value has_ended = buffer_.Atomic(b, kAtomicLoad, f(kAdd, {region, b.U32(kHasEnded)}));
    b.IfThen(f(kOr, {is_elsewhere, f(kNe, {has_ended, b.U32(0)})}),
             [&] { faults_.PublishAtOnce(b, x[0]); });
  };
  builder.Call(DefineOnce(arrive_, builder.module(), "check_barrier", ir::kVoid,
                          {{"message", ir::kU32}}, body),
               {message});
}

void BarrierChecks::Choose(Builder& builder, Value condition, Value message) {
  const auto body = [&](Builder& b, Values x) {
    const ir::Formula f(b);
    const Value word = f(kAdd, {RequireRegion(b, state_), x[1]});
    const Value time = f(kShl, {f(kAdd, {b.Load(passed_), b.U32(1)}), b.U32(1)});
    const Value mine = f(kOr, {time, b.Convert(ir::kU32, x[0])});
    const Value latest = buffer_.Atomic(b, kAtomicExchange, word, {mine});
    b.IfThen(f(kEq, {f(kXor, {latest, mine}), b.U32(1)}), [&] { faults_.PublishAtOnce(b, x[2]); });
  };
  builder.Call(DefineOnce(choose_, builder.module(), "check_choice", ir::kVoid,
                          {{"choice", ir::kBool}, {"word", ir::kU32}, {"message", ir::kU32}}, body),
               {condition, builder.U32(next_choice_word_++), message});
}

void BarrierChecks::CheckEnd(Builder& builder) {
  if (!arrive_) return;
  const auto body = [&](Builder& b, Values /*parameters*/) {
    const ir::Formula f(b);
    const Value region = RequireRegion(b, state_);
    buffer_.Atomic(b, kAtomicExchange, f(kAdd, {region, b.U32(kHasEnded)}), {b.U32(1)});
    const Value latest = buffer_.Atomic(b, kAtomicLoad, region);
    const Value message = f(kAnd, {latest, b.U32((1U << kMessageBits) - 1)});
    const Value mine = f(kOr, {f(kShl, {b.Load(passed_), b.U32(kMessageBits)}), message});
    b.IfThen(f(kNe, {latest, mine}), [&] { faults_.PublishAtOnce(b, message); });
  };
  builder.Call(DefineOnce(end_, builder.module(), "check_end", ir::kVoid, {}, body));
}

}  // namespace refract::passes::debug
