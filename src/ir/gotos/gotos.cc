#include "ir/gotos/gotos.h"

#include <algorithm>
#include <cstdint>
#include <functional>

namespace refract::ir {
namespace {

InstId OwnerOf(const Function& function, InstId inst) {
  return function[function.parent(inst)].owner;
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
        const TypeId type = function[definition].type;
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

Gotos::LabelId Gotos::AddLabel() {
  labels_.emplace_back();
  return LabelId(static_cast<uint32_t>(labels_.size() - 1));
}

void Gotos::Mark(LabelId label) {
  labels_[label.index()].mark = builder_.Emit(Op::kStore, {state_, builder_.U32(0)}).inst();
}

void Gotos::Goto(LabelId label) {
  // The label's number is filled in later.
  const Value store = builder_.Emit(Op::kStore, {state_, builder_.U32(0)});
  labels_[label.index()].gotos.push_back(store.inst());
}

void Gotos::Structure() {
  Function& function = builder_.function();
  std::erase_if(labels_, [&](const Label& label) {
    if (label.gotos.empty()) function.Remove(label.mark);
    return label.gotos.empty();
  });
  const Repeats repeats = AddLoops();
  RedirectCapturedExits(repeats);

  const IdMap<InstId, uint32_t> order = NumberInProgramOrder(function);
  std::ranges::sort(labels_, {}, [&](const Label& label) { return order.Get(label.mark); });
  SeekLabels(builder_, state_, labels_, repeats);
  SpillHiddenValues(builder_);
}

// Puts a loop around each backward goto and its label. We handle later labels first, so that gotos
// that form nested loops in the source get nested loops here.
Repeats Gotos::AddLoops() {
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
void Gotos::RedirectCapturedExits(const Repeats& repeats) {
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
    const OpSet targets = breaks ? OpSet{Op::kLoop, Op::kSwitch} : OpSet{Op::kLoop};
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

}  // namespace refract::ir
