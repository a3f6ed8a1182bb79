#include "passes/optimize/fold_branches.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "ir/analysis.h"
#include "ir/folder.h"
#include "ir/rewrite.h"

namespace refract::passes {
namespace {

using ir::BlockId;

class BranchRemover {
 public:
  BranchRemover(ir::Module& module, ir::Function& function)
      : module_(module), function_(function), builder_(module, function) {}

  // Returns whether it changed the function.
  bool Run();

 private:
  Value Known(Value value) const {
    return module_.IsKnown(value) ? value : known_.Get(value.inst());
  }
  Value Evaluate(InstId inst);
  // Each of these returns whether control can go on past what it simplified.
  bool Simplify(BlockId block);
  bool Simplify(InstId inst);
  bool SimplifyIf(InstId inst);
  bool SimplifySwitch(InstId inst);
  void SimplifyLoop(InstId inst);

  bool HasJump(BlockId block, Op jump) const;
  void RemoveFrom(InstId first);
  void MoveBefore(InstId inst, BlockId block);
  void RemoveNewlyUnused(const IdMap<InstId, uint32_t>& old_uses, uint32_t old_count);

  ir::Module& module_;
  ir::Function& function_;
  Builder builder_;
  // The instructions stay as they are, so that the output keeps the source's names.
  IdMap<InstId, Value> known_;
  bool has_changed_ = false;
};

bool BranchRemover::Run() {
  const IdMap<InstId, uint32_t> uses = ir::CountUses(function_);
  const uint32_t count = function_.inst_count();
  Simplify(ir::Function::body());
  if (has_changed_) RemoveNewlyUnused(uses, count);
  return has_changed_;
}

// Float arithmetic is left to the device, whose result may differ from ours.
Value BranchRemover::Evaluate(InstId inst) {
  const ir::Inst record = function_[inst];
  if (record.op == Op::kLet) return Known(function_.operand(inst, 0));
  const ir::Type type = module_.types[record.type];
  if (!ir::IsFoldable(record.op) || !(type.of_bools() || type.of_integers())) return {};
  ValueList operands = function_.operands(inst);
  if (!operands.empty() && builder_.TypeInfo(operands[0]).is_pointer()) return {};
  for (Value& operand : operands) operand = Known(operand);
  if (record.type == ir::kBool && (record.op == Op::kAnd || record.op == Op::kOr)) {
    const Value deciding = module_.Bool(record.op == Op::kOr);
    if (operands[0] == deciding || operands[1] == deciding) return deciding;
  }
  if (operands.empty() || std::ranges::count(operands, Value()) != 0) return {};
  return ir::Fold(module_, record.op, record.type, operands).value;
}

bool BranchRemover::Simplify(BlockId block) {
  for (const InstId inst : function_.Insts(block)) {
    const InstId next = function_.next(inst);
    if (Simplify(inst)) continue;
    RemoveFrom(next);
    return false;
  }
  return true;
}

bool BranchRemover::Simplify(InstId inst) {
  const Op op = function_.op(inst);
  if (op == Op::kIf) return SimplifyIf(inst);
  if (op == Op::kSwitch) return SimplifySwitch(inst);
  if (op == Op::kLoop) {
    SimplifyLoop(inst);
    return true;
  }
  if (op == Op::kBreakUnless && Known(function_.operand(inst, 0)) == module_.Bool(false) &&
      function_.parent(inst) == function_.first_block(function_[function_.parent(inst)].owner)) {
    function_.Rewrite(inst, Op::kBreak, {});
    has_changed_ = true;
  }
  if (op == Op::kSelect && !builder_.TypeInfo(inst).is_pointer()) {
    if (const auto condition = module_.IntegerOf(Known(function_.operand(inst, 0)))) {
      function_.Rewrite(inst, Op::kLet, {function_.operand(inst, *condition != 0 ? 1 : 2)});
      has_changed_ = true;
    }
  }
  const Value value = Evaluate(inst);
  known_[inst] = value;
  return op == Op::kYield || !ir::kTerminators.Has(function_.op(inst));
}

bool BranchRemover::SimplifyIf(InstId inst) {
  const auto yielded = [&](BlockId block) {
    const InstId last = function_[block].last;
    return function_.Is(last, Op::kYield) ? function_.operand(last, 0) : Value();
  };
  const BlockId first = function_.first_block(inst);
  const BlockId second = function_.second_block(inst);
  const Value condition = Known(function_.operand(inst, 0));
  if (!condition) {
    const bool first_goes_on = Simplify(first);
    const bool second_goes_on = Simplify(second);
    if (Known(yielded(first)) == Known(yielded(second))) {
      const Value value = Known(yielded(first));
      known_[inst] = value;
    }
    return first_goes_on || second_goes_on;
  }

  const BlockId taken = module_.IsZero(condition) ? second : first;
  const bool goes_on = Simplify(taken);
  Value result = yielded(taken);
  // A block that has a result but never yields it has to stay where it is.
  if (function_[inst].type != ir::kVoid && !result) return true;
  if (result) function_.Remove(function_[taken].last);
  MoveBefore(inst, taken);
  if (!result) {
    function_.Remove(inst);
    return goes_on;
  }
  // A constant would make a const-expression of what the source computes at run time.
  if (result.constant()) {
    builder_.MoveBefore(inst);
    const Value value = Known(result);
    result = builder_.Emit(Op::kLet, function_[inst].type, {result});
    known_[result.inst()] = value;
  }
  function_.Replace(inst, result);
  return true;
}

bool BranchRemover::SimplifySwitch(InstId inst) {
  const Value selector = Known(function_.operand(inst, 0));
  BlockId taken;
  for (const BlockId block : function_.blocks(inst)) {
    if (!selector) {
      Simplify(block);
    } else if (std::ranges::count(function_.labels(block), selector) != 0 ||
               (!taken && function_[block].is_default)) {
      taken = block;
    }
  }
  if (!taken) return true;

  bool goes_on = Simplify(taken);
  if (function_.Is(function_[taken].last, Op::kBreak)) {
    function_.Remove(function_[taken].last);
    goes_on = true;
  }
  if (HasJump(taken, Op::kBreak)) {
    builder_.MoveBefore(inst);
    const BlockId only = builder_.AddCase(builder_.Switch(selector), {}, /*is_default=*/true);
    for (const InstId nested : function_.Insts(taken)) function_.Place(nested, only);
    goes_on = true;
  }
  MoveBefore(inst, taken);
  function_.Remove(inst);
  return goes_on;
}

// The continuing block may use the body's values, so it must go if it can no longer be reached.
void BranchRemover::SimplifyLoop(InstId inst) {
  const BlockId body = function_.first_block(inst);
  const BlockId continuing = function_.second_block(inst);
  if (Simplify(body) || HasJump(body, Op::kContinue)) {
    Simplify(continuing);
    return;
  }
  RemoveFrom(function_[continuing].first);
  const InstId last = function_[body].last;
  if (!function_.Is(last, Op::kBreak)) return;

  // The body runs once, so it needs no loop unless it has another break.
  function_.Remove(last);
  if (HasJump(body, Op::kBreak)) {
    builder_.MoveToEnd(body);
    builder_.Emit(Op::kBreak, ir::kVoid, {});
    return;
  }
  MoveBefore(inst, body);
  function_.Remove(inst);
}

// Whether the block has a break or a continue that leaves it.
bool BranchRemover::HasJump(BlockId block, Op jump) const {
  for (const InstId inst : function_.Insts(block)) {
    const Op op = function_.op(inst);
    if (op == jump || (op == Op::kBreakUnless && jump == Op::kBreak)) return true;
    if (op != Op::kIf && (op != Op::kSwitch || jump == Op::kBreak)) continue;
    for (const BlockId nested : function_.blocks(inst)) {
      if (HasJump(nested, jump)) return true;
    }
  }
  return false;
}

// Removes the instruction, if there is one, and the rest of its block.
void BranchRemover::RemoveFrom(InstId first) {
  for (InstId inst = first; inst;) {
    const InstId next = function_.next(inst);
    function_.Remove(inst);
    inst = next;
    has_changed_ = true;
  }
}

// Moves the block's instructions out, to just before `inst`.
void BranchRemover::MoveBefore(InstId inst, BlockId block) {
  for (const InstId nested : function_.Insts(block))
    function_.Place(nested, function_.parent(inst), inst);
  has_changed_ = true;
}

void BranchRemover::RemoveNewlyUnused(const IdMap<InstId, uint32_t>& old_uses, uint32_t old_count) {
  IdMap<InstId, uint32_t> uses = ir::CountUses(function_);
  std::vector<InstId> order;
  for (const InstId inst : function_.AllInsts()) order.push_back(inst);
  for (const InstId inst : std::views::reverse(order)) {
    const bool was_used = inst.index() >= old_count || old_uses.Get(inst) != 0;
    if (!was_used || uses[inst] != 0 || ir::HasSideEffects(function_, inst)) continue;
    for (const Value operand : function_.operands(inst)) {
      if (operand.inst()) --uses[operand.inst()];
    }
    function_.Remove(inst);
  }
}

}  // namespace

bool FoldBranchesIn(ir::Module& module, ir::Function& function) {
  return BranchRemover(module, function).Run();
}

void FoldBranches(ir::Module& module) {
  for (const FunctionId id : module.functions) FoldBranchesIn(module, module[id]);
}

}  // namespace refract::passes
