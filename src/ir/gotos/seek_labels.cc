#include "ir/gotos/seek_labels.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "base/budget.h"
#include "ir/ops/formula.h"

namespace refract::ir {
namespace {

// A range of label numbers. Labels are numbered from 1 in program order, so the labels inside any
// construct form a range.
struct Range {
  uint32_t first = UINT32_MAX;
  uint32_t last = 0;

  bool Has(uint32_t label) const { return first <= label && label <= last; }
  void Add(uint32_t label) { *this = {std::min(first, label), std::max(last, label)}; }
};

using LabelSet = std::set<uint32_t>;

LabelSet TakeWithin(LabelSet& labels, Range range) {
  LabelSet taken;
  while (labels.lower_bound(range.first) != labels.end() &&
         range.Has(*labels.lower_bound(range.first))) {
    taken.insert(labels.extract(labels.lower_bound(range.first)));
  }
  return taken;
}

class Seeker {
 public:
  Seeker(Builder& builder, Value state, std::span<const Label> labels, const Repeats& repeats)
      : builder_(builder), function_(builder.function()), state_(state), repeats_(repeats) {
    for (uint32_t number = 1; const Label& label : labels) {
      for (const InstId inst : PathTo(function_, label.mark)) {
        inst_labels_[inst].Add(number);
        block_labels_[function_.parent(inst)].Add(number);
      }
      for (const InstId jump : label.gotos) {
        function_.SetOperand(jump, 1, builder.U32(number));
        for (const InstId inst : PathTo(function_, jump)) has_goto_[inst] = true;
      }
      ++number;
    }
  }

  void Run() {
    Breakable whole{.labels = block_labels_.Get(Function::body())};
    Walk(Function::body(), {}, whole);
  }

 private:
  // The states in which control may reach a point: seeking one of some labels, or running normally.
  struct Flow {
    LabelSet seeking;
    bool running = true;
  };

  // The innermost loop body or switch case.
  struct Breakable {
    Range labels;
    LabelSet escaping;  // The labels that may be sought when a break leaves it.
  };

  Flow Walk(BlockId block, Flow flow, Breakable& around) {
    InstId inst = function_[block].first;
    while (inst && function_.op(inst) != Op::kYield) {
      InstId next = function_.next(inst);
      if (IsSought(inst, flow)) {
        Enter(inst, flow, around);
      } else if (!flow.running) {
        function_.Remove(inst);
      } else if (flow.seeking.empty()) {
        flow = Execute(inst, {}, around);
      } else {
        next = SkipWhileSeeking(inst, flow, around);
      }
      inst = next;
    }
    return flow;
  }

  bool IsSought(InstId inst, const Flow& flow) const {
    const Range range = inst_labels_.Get(inst);
    const auto label = flow.seeking.lower_bound(range.first);
    return label != flow.seeking.end() && range.Has(*label);
  }

  // Puts `first` and the instructions after it under `if (jump == 0)`, up to the next goto or
  // sought label. Returns the first instruction that it did not move.
  InstId SkipWhileSeeking(InstId first, Flow& flow, Breakable& around) {
    builder_.MoveBefore(first);
    const BlockId guarded = function_.first_block(builder_.If(Compare(Op::kEq, 0)));
    InstId next = first;
    for (bool jumps = false;
         !jumps && next && function_.op(next) != Op::kYield && !IsSought(next, flow);) {
      const InstId inst = std::exchange(next, function_.next(next));
      jumps = has_goto_.Get(inst);
      function_.Place(inst, guarded);
      if (function_.op(inst) == Op::kBreakUnless) SpellOutBreak(inst);
    }
    Flow after = Walk(guarded, {}, around);
    flow.seeking.merge(after.seeking);
    flow.running = after.running;
    return next;
  }

  // A break_unless must be directly in a loop, so inside a guard it becomes
  // `if (!condition) break`.
  void SpellOutBreak(InstId inst) {
    builder_.MoveBefore(inst);
    BreakIf(Not(function_.operand(inst, 0)));
    function_.Remove(inst);
  }

  // Handles an instruction that is, or contains, a label that may be sought.
  void Enter(InstId inst, Flow& flow, Breakable& around) {
    const Range range = inst_labels_.Get(inst);
    const Flow entering = {TakeWithin(flow.seeking, range), flow.running};
    if (!flow.seeking.empty()) {
      builder_.MoveBefore(inst);
      Value enters = IsSeeking(range);
      if (flow.running && function_.op(inst) != Op::kStore) {
        enters = builder_.Emit(Op::kOr, {enters, Compare(Op::kEq, 0)});
      }
      function_.Place(inst, function_.first_block(builder_.If(enters)));
    }
    Flow after = Execute(inst, entering, around);
    flow.seeking.merge(after.seeking);
    flow.running = true;
  }

  // Handles an instruction that control enters. Every label that `flow` seeks is inside `inst`.
  Flow Execute(InstId inst, Flow flow, Breakable& around) {
    const Op op = function_.op(inst);
    if (op == Op::kIf) return ExecuteIf(inst, std::move(flow), around);
    if (op == Op::kLoop || op == Op::kSwitch) return ExecuteBreakable(inst, flow, around);
    if (!has_goto_.Get(inst)) return {.running = !kTerminators.Has(op)};

    const auto label =
        static_cast<uint32_t>(*builder_.module().IntegerOf(function_.operand(inst, 1)));
    if (around.labels.Has(label)) return {.seeking = {label}, .running = false};
    builder_.MoveAfter(inst);
    builder_.Emit(Op::kBreak);
    around.escaping.insert(label);
    return {.running = false};
  }

  Flow ExecuteIf(InstId inst, Flow flow, Breakable& around) {
    if (!flow.seeking.empty()) {
      builder_.MoveBefore(inst);
      Value condition = IsSeeking(block_labels_.Get(function_.first_block(inst)));
      if (flow.running) {
        condition = builder_.Emit(Op::kSelect,
                                  {Compare(Op::kEq, 0), function_.operand(inst, 0), condition});
      }
      function_.SetOperand(inst, 0, condition);
    }
    Flow after;
    for (const BlockId block : function_.blocks(inst)) {
      const Flow entering = {TakeWithin(flow.seeking, block_labels_.Get(block)), flow.running};
      after.seeking.merge(Walk(block, entering, around).seeking);
    }
    return after;
  }

  Flow ExecuteBreakable(InstId inst, const Flow& flow, Breakable& around) {
    const BlockId body = function_.first_block(inst);
    LabelSet seeking = flow.seeking;
    for (const InstId mark : repeats_.Get(inst)) seeking.insert(inst_labels_.Get(mark).first);
    // An added loop repeats only to seek a label. A loop from the source also repeats in normal
    // execution.
    const bool running = flow.running || repeats_.Get(inst).empty();
    LabelSet escaping;
    for (const BlockId block : function_.blocks(inst)) {
      Breakable inner{.labels = block_labels_.Get(block)};
      Walk(block, {TakeWithin(seeking, inner.labels), running || block != body}, inner);
      escaping.merge(inner.escaping);
    }

    Flow after = {.seeking = TakeWithin(escaping, around.labels)};
    if (!escaping.empty()) {
      builder_.MoveAfter(inst);
      Value leaves = Compare(Op::kNe, 0);
      if (!after.seeking.empty()) {
        leaves = builder_.Emit(Op::kAnd, {leaves, Not(IsSeeking(around.labels))});
      }
      BreakIf(leaves);
      around.escaping.merge(escaping);
    }
    return after;
  }

  void BreakIf(Value condition) {
    builder_.IfThen(condition, [&] { builder_.Emit(Op::kBreak); });
  }

  Value Not(Value condition) { return Formula(builder_)(Op::kNot, {condition}); }

  Value Compare(Op op, uint32_t number) {
    return builder_.Emit(op, {builder_.Load(state_), builder_.U32(number)});
  }

  Value IsSeeking(Range range) {
    if (range.first > range.last) return builder_.module().Bool(false);
    if (range.first == range.last) return Compare(Op::kEq, range.first);
    return builder_.Emit(Op::kAnd, {Compare(Op::kGe, range.first), Compare(Op::kLe, range.last)});
  }

  Builder& builder_;
  Function& function_;
  Value state_;
  const Repeats& repeats_;
  IdMap<InstId, Range> inst_labels_;
  IdMap<BlockId, Range> block_labels_;
  IdMap<InstId, bool> has_goto_;
};

}  // namespace

std::vector<InstId> PathTo(const Function& function, InstId inst) {
  std::vector<InstId> path;
  for (; inst; inst = function[function.parent(inst)].owner) path.push_back(inst);
  RequireWithin(path.size(), clang_limits::kMaxGotoDepth,
                "the loops that gotos make, with other statements, nest deeper",
                function.span_of(path.front()));
  std::ranges::reverse(path);
  return path;
}

void SeekLabels(Builder& builder, Value jump, std::span<const Label> labels,
                const Repeats& repeats) {
  Seeker(builder, jump, labels, repeats).Run();
}

}  // namespace refract::ir
