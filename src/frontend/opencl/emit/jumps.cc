#include "frontend/opencl/emit/jumps.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "base/budget.h"
#include "frontend/opencl/emit/operators.h"

namespace refract::opencl {
namespace {

using ir::BlockId;
using ir::Builder;
using ir::Function;
using ir::InstId;
using ir::Op;
using ir::Value;

// The work for a label or a goto grows with its depth, and each backward goto can add a level.
constexpr uint64_t kMaxDepth = 2048;

InstId OwnerOf(const Function& function, InstId inst) {
  return function[function.parent(inst)].owner;
}

// Returns the instructions that enclose `inst`, outermost first, followed by `inst` itself.
std::vector<InstId> PathTo(const Function& function, InstId inst) {
  std::vector<InstId> path;
  for (; inst; inst = OwnerOf(function, inst)) path.push_back(inst);
  Budget(kMaxDepth, "the loops that gotos make, with other statements, nest deeper")
      .Spend(path.size(), function.span_of(path.front()));
  std::ranges::reverse(path);
  return path;
}

IdMap<InstId, uint32_t> NumberInProgramOrder(const Function& function) {
  IdMap<InstId, uint32_t> order(function.inst_count());
  uint32_t next = 0;
  for (const InstId inst : function.AllInsts()) order[inst] = next++;
  return order;
}

// Moves the instructions from `first` up to, but not including, `end`.
void MoveRange(Function& function, InstId first, InstId end, BlockId block, InstId before = {}) {
  while (first != end) {
    const InstId next = function.next(first);
    function.Place(first, block, before);
    first = next;
  }
}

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

// Guards the code between each goto and its label, so that it is skipped while the label is sought.
// By now every goto jumps forward, or to the end of an added loop that then repeats.
class Seeker {
 public:
  Seeker(Builder& builder, Value state, std::span<const Label> labels,
         const IdMap<InstId, std::vector<InstId>>& repeats)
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
    BreakIf(Invert(builder_, function_.operand(inst, 0)));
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
    if (!has_goto_.Get(inst)) return {.running = !ir::kTerminators.Has(op)};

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
        leaves = builder_.Emit(Op::kAnd, {leaves, Invert(builder_, IsSeeking(around.labels))});
      }
      BreakIf(leaves);
      around.escaping.merge(escaping);
    }
    return after;
  }

  void BreakIf(Value condition) {
    builder_.IfThen(condition, [&] { builder_.Emit(Op::kBreak); });
  }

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
  const IdMap<InstId, std::vector<InstId>>& repeats_;
  IdMap<InstId, Range> inst_labels_;
  IdMap<BlockId, Range> block_labels_;
  IdMap<InstId, bool> has_goto_;
};

bool IsVisible(const Function& function, InstId definition, InstId use) {
  if (function.op(definition) == Op::kParameter) return true;
  while (use && function.parent(use) != function.parent(definition)) use = OwnerOf(function, use);
  return static_cast<bool>(use);
}

// Moving an instruction into a nested block can put its value out of scope for later uses. We pass
// such a value through a var instead.
void SpillHiddenValues(Builder& builder) {
  Function& function = builder.function();
  IdMap<InstId, Value> spills;
  for (const InstId use : function.AllInsts()) {
    for (uint32_t index = 0; index < function[use].operand_count; ++index) {
      const InstId definition = function.operand(use, index).inst();
      if (!definition || IsVisible(function, definition, use)) continue;
      if (!spills[definition]) {
        const ir::TypeId type = function[definition].type;
        builder.MoveToStart(Function::body());
        spills[definition] = builder.Var(type, builder.module().Zero(type));
        builder.MoveAfter(definition);
        builder.Store(spills[definition], definition);
      }
      builder.MoveBefore(use);
      function.SetOperand(use, index, builder.Load(spills[definition]));
    }
  }
}

}  // namespace

Jumps::LabelId Jumps::AddLabel() {
  labels_.emplace_back();
  return LabelId(static_cast<uint32_t>(labels_.size() - 1));
}

void Jumps::Mark(LabelId label) {
  labels_[label.index()].mark = builder_.Emit(Op::kStore, {state_, builder_.U32(0)}).inst();
}

void Jumps::Goto(LabelId label) {
  // The label's number is filled in later.
  const Value store = builder_.Emit(Op::kStore, {state_, builder_.U32(0)});
  labels_[label.index()].gotos.push_back(store.inst());
}

void Jumps::Structure() {
  Function& function = builder_.function();
  std::erase_if(labels_, [&](const Label& label) {
    if (label.gotos.empty()) function.Remove(label.mark);
    return label.gotos.empty();
  });
  const Repeats repeats = AddLoops();
  RedirectCapturedExits(repeats);

  const IdMap<InstId, uint32_t> order = NumberInProgramOrder(function);
  std::ranges::sort(labels_, {}, [&](const Label& label) { return order.Get(label.mark); });
  Seeker(builder_, state_, labels_, repeats).Run();
  SpillHiddenValues(builder_);
}

// Puts a loop around each backward goto and its label. We handle later labels first, so that gotos
// that form nested loops in the source get nested loops here.
Jumps::Repeats Jumps::AddLoops() {
  Function& function = builder_.function();
  const IdMap<InstId, uint32_t> order = NumberInProgramOrder(function);
  std::ranges::sort(labels_, std::greater(),
                    [&](const Label& label) { return order.Get(label.mark); });
  Repeats repeats;
  const auto is_added = [&](InstId inst) { return inst && !repeats[inst].empty(); };
  for (const Label& label : labels_) {
    for (size_t index = label.gotos.size(); index-- > 0;) {
      const InstId jump = label.gotos[index];
      const std::vector<InstId> to_label = PathTo(function, label.mark);
      const std::vector<InstId> to_jump = PathTo(function, jump);
      const auto fork = std::ranges::mismatch(to_label, to_jump);
      InstId first = *fork.in1;
      InstId last = *fork.in2;
      if (function.parent(first) != function.parent(last)) {
        first = last = OwnerOf(function, first);  // The goto crosses to the `if`'s other branch.
      } else if (order.Get(jump) < order.Get(label.mark)) {
        continue;
      }

      InstId loop = OwnerOf(function, first);
      if (is_added(last)) {
        loop = last;
        const BlockId body = function.first_block(loop);
        MoveRange(function, first, loop, body, function[body].first);
      } else if (!is_added(loop)) {
        builder_.MoveBefore(first);
        loop = builder_.Loop();
        MoveRange(function, first, function.next(last), function.first_block(loop));
        builder_.MoveToEnd(function.second_block(loop));
        const Value seeking = builder_.Emit(Op::kNe, {builder_.Load(state_), builder_.U32(0)});
        builder_.Emit(Op::kBreakUnless, {seeking});
      }
      repeats[loop].push_back(label.mark);
    }
  }
  return repeats;
}

// An added loop would capture a break or continue that was meant for a construct outside it. We
// turn each such exit into a forward goto.
void Jumps::RedirectCapturedExits(const Repeats& repeats) {
  Function& function = builder_.function();
  std::vector<InstId> exits;
  for (const InstId inst : function.AllInsts()) {
    const Op op = function.op(inst);
    if (op == Op::kBreak || op == Op::kContinue) exits.push_back(inst);
  }

  IdMap<InstId, LabelId> after_construct;
  IdMap<InstId, LabelId> end_of_body;
  for (const InstId exit : exits) {
    const bool breaks = function.op(exit) == Op::kBreak;
    const ir::OpSet targets = breaks ? ir::OpSet{Op::kLoop, Op::kSwitch} : ir::OpSet{Op::kLoop};
    const InstId nearest = function.Enclosing(exit, targets);
    InstId target = nearest;
    while (!repeats.Get(target).empty()) target = function.Enclosing(target, targets);
    if (target == nearest) continue;

    LabelId& label = (breaks ? after_construct : end_of_body)[target];
    if (!label) {
      label = AddLabel();
      if (breaks) {
        builder_.MoveAfter(target);
      } else {
        builder_.MoveToEnd(function.first_block(target));
      }
      Mark(label);
    }
    builder_.MoveBefore(exit);
    Goto(label);
    function.Remove(exit);
  }
}

}  // namespace refract::opencl
