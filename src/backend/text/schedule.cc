#include "backend/text/schedule.h"

#include <algorithm>
#include <utility>

#include "ir/analysis.h"
#include "ir/op_table.h"

namespace refract::text {
namespace {

using ir::Effects;

// Keeps lines readable, and the targets' parsers within their limits.
constexpr uint8_t kMaxDepth = 16;
// Bounds our own recursion.
constexpr uint32_t kMaxNesting = 1024;

}  // namespace

void Schedule::Analyze(const ir::Function& function) {
  function_ = &function;
  uses_ = ir::CountUses(function);
  nodes_.assign(function.inst_count(), {});
  facts_.Clear();
  shapes_.Clear();
  loops_.clear();
  VisitBlock(ir::Function::body());
  FindCounters();
}

InstId Schedule::StatementFrom(InstId inst) const {
  while (inst && IsInlined(inst)) inst = function_->next(inst);
  return inst;
}

InstId Schedule::OnlyStatement(ir::BlockId block) const {
  const InstId first = StatementFrom((*function_)[block].first);
  return first && !StatementFrom(function_->next(first)) ? first : InstId();
}

void Schedule::VisitBlock(ir::BlockId block) {
  if (++nesting_ > kMaxNesting) {
    Refuse(DiagnosticCode::kLimit, function_->span_of((*function_)[block].owner),
           "statements are nested more than ", kMaxNesting, " deep");
  }
  for (const InstId inst : function_->Insts(block)) Visit(inst);
  --nesting_;
}

void Schedule::Visit(InstId inst) {
  const ir::Inst record = (*function_)[inst];
  ++now_;
  for (uint32_t index = 0; index < record.operand_count; ++index) Use(inst, index);

  Effects effects = Effects::kWrites;
  switch (record.op) {
    case Op::kIf:
      VisitIf(inst);
      if (node(inst).kind == Kind::kExpression) effects = Effects::kNone;
      break;
    case Op::kLoop:
      VisitLoop(inst);
      break;
    case Op::kSwitch:
      for (const ir::BlockId block : function_->blocks(inst)) VisitBlock(block);
      break;
    case Op::kContinue:
      facts_[function_->first_block(innermost_loop_)].has_continue = true;
      break;
    case Op::kVar:
    case Op::kYield:
      effects = Effects::kNone;
      break;
    default:
      effects = summaries_.EffectsOf(*function_, inst);
      node(inst).kind = KindOf(inst, effects);
      node(inst).inlined = node(inst).kind == Kind::kRepeatable;
  }

  node(inst).effects = std::max(node(inst).effects, effects);
  node(inst).time = now_;
  if (effects != Effects::kNone) last_access_ = now_;
  if (effects == Effects::kWrites) last_write_ = now_;
}

// An `if` whose blocks each only yield an expression can itself be an expression.
void Schedule::VisitIf(InstId inst) {
  const ir::BlockId then_block = function_->first_block(inst);
  const ir::BlockId else_block = function_->second_block(inst);
  VisitBlock(then_block);
  VisitBlock(else_block);
  if ((*function_)[inst].type == ir::kVoid) return;

  const InstId yields[] = {OnlyStatement(then_block), OnlyStatement(else_block)};
  for (const InstId yield : yields) {
    if (!yield || function_->op(yield) != Op::kYield) return;
    if (!syntax_.short_circuits && node(yield).effects > Effects::kReads) return;
  }
  const auto yields_bool = [&](InstId yield, int64_t bits) {
    const ir::Value value = function_->operand(yield, 0);
    return (*function_)[inst].type == ir::kBool && module_.IntegerOf(value) == bits;
  };
  const bool is_and_or = yields_bool(yields[0], 1) || yields_bool(yields[1], 0);
  if (!is_and_or && !syntax_.has_conditional_operator) return;
  for (const InstId yield : yields) {
    --node(yield).depth;  // A yield prints nothing of its own.
    Absorb(inst, yield);
  }
  node(inst).kind = Kind::kExpression;
}

void Schedule::VisitLoop(InstId loop) {
  const ir::BlockId body = function_->first_block(loop);
  const ir::BlockId continuing = function_->second_block(loop);
  const InstId outer = std::exchange(innermost_loop_, loop);
  VisitBlock(body);
  facts_[body].in_continuing = true;
  VisitBlock(continuing);
  innermost_loop_ = outer;
  loops_.push_back(loop);

  const LoopFacts facts = facts_[body];
  const InstId only = OnlyStatement(continuing);
  LoopShape shape;
  if (syntax_.has_continuing_blocks) {
    for (const InstId inst : function_->Insts(body)) node(inst).hoisted = false;
    const InstId start = StatementFrom((*function_)[body].first);
    const bool fits_header = function_->Is(start, Op::kBreakUnless) && !facts.shares_values &&
                             HasOnlySimpleStatements(continuing);
    shape.form = fits_header ? LoopForm::kFor : LoopForm::kContinuing;
  } else if (!facts.has_continue && facts.shares_values) {
    for (const InstId inst : function_->Insts(body)) node(inst).hoisted = false;
  } else if (HasOnlySimpleStatements(continuing)) {
    shape.form = LoopForm::kFor;
  } else if (only && function_->op(only) == Op::kBreakUnless && syntax_.has_do_while) {
    shape.form = LoopForm::kDoWhile;
  } else if (facts.has_continue) {
    shape.form = LoopForm::kRotated;
  }

  const InstId first = StatementFrom((*function_)[body].first);
  if ((shape.form == LoopForm::kFor || shape.form == LoopForm::kSequence) && first &&
      function_->op(first) == Op::kBreakUnless) {
    shape.test = first;
  }
  shapes_[body] = shape;
}

// A var just before a `for` loop moves into its header, if nothing uses the var after the loop.
void Schedule::FindCounters() {
  for (const InstId loop : loops_) {
    LoopShape& shape = shapes_[function_->first_block(loop)];
    const InstId var = function_->previous(loop);
    if (shape.form != LoopForm::kFor || !(*function_)[function_->second_block(loop)].first ||
        !function_->Is(var, Op::kVar)) {
      continue;
    }
    const Node& counter = node(var);
    if (!counter.escapes && !counter.hoisted && counter.last_use <= node(loop).time) {
      shape.counter = var;
    }
  }
}

Schedule::Kind Schedule::KindOf(InstId inst, Effects effects) const {
  const ir::Inst record = (*function_)[inst];
  if (record.type == ir::kVoid || record.op == Op::kInsert) return Kind::kStatement;
  if (record.op == Op::kAccess) return Kind::kRepeatable;
  if (ir::kInvocationOps.Has(record.op) &&
      (!syntax_.has_global_inputs || !function_->name_of(inst)))
    return Kind::kRepeatable;
  if (effects == Effects::kNone && module_.types[record.type].is_handle()) return Kind::kRepeatable;
  if (function_->name_of(inst)) return Kind::kStatement;
  if (record.op == Op::kOffset && !function_->Is(function_->operand(inst, 0), Op::kOffset)) {
    return Kind::kRepeatable;
  }
  return Kind::kExpression;
}

void Schedule::Use(InstId user, uint32_t index) {
  const InstId inst = function_->operand(user, index).inst();
  if (!inst) return;
  Node& used = node(inst);
  const Op op = function_->op(user);
  used.last_use = now_;
  used.escapes |= index != 0 || (op != Op::kLoad && op != Op::kStore);

  if (used.kind != Kind::kStatement && CanMove(inst, user, index)) {
    used.inlined = true;
    Absorb(user, inst);
    return;
  }
  if (used.kind == Kind::kRepeatable) {
    LeaveOperandsBehind(inst);
    Absorb(user, inst);
  }
  ShareWithContinuing(inst);
}

bool Schedule::CanMove(InstId inst, InstId user, uint32_t index) const {
  const Node& moved = nodes_[inst.index()];
  const Op op = function_->op(user);
  if (uses_.Get(inst) != 1 || function_->parent(inst) != function_->parent(user) ||
      moved.depth >= kMaxDepth) {
    return false;
  }
  if (op == Op::kTextureSize) return false;  // It prints its operands once per axis.
  // A write to a read-write texture is printed after a fence. Earlier reads must stay before that
  // fence, so they cannot be inlined in the write.
  if (op == Op::kTextureStore && moved.effects != Effects::kNone) {
    const ir::TypeId texture = module_.TypeOf(*function_, function_->operand(user, ir::kTexture));
    if (module_.types[texture].texture.access == ir::Access::kReadWrite) return false;
  }
  // NVIDIA's OpenCL passes a struct variable without copying it, so a callee that writes the
  // variable would see its argument change. Keep an explicit copy.
  const ir::Type type = module_.types[(*function_)[inst].type];
  if (op == Op::kCall && moved.effects == Effects::kReads && type.is_composite() &&
      !type.is_vector() && summaries_.EffectsOf(*function_, user) == Effects::kWrites) {
    return false;
  }
  // These operands may be evaluated on a condition, or not at all.
  const bool may_be_skipped = (op == Op::kSelect && index != 0) || ir::kTextureOps.Has(op);
  switch (moved.effects) {
    case Effects::kNone:
      return true;
    case Effects::kReads:
      return last_write_ <= moved.time;
    case Effects::kConvergent:
      return last_write_ <= moved.time && !may_be_skipped;
    case Effects::kWrites:
      return last_access_ <= moved.time && !may_be_skipped;
  }
  return false;
}

void Schedule::Absorb(InstId user, InstId operand) {
  node(user).effects = std::max(node(user).effects, node(operand).effects);
  node(user).depth = std::max<uint8_t>(node(user).depth, node(operand).depth + 1);
}

// Gives a repeatable instruction's operands variables of their own, so that it means the same
// wherever and however often it is printed.
void Schedule::LeaveOperandsBehind(InstId inst) {
  if (node(inst).depth == 1) return;
  node(inst).depth = 1;
  node(inst).effects = Effects::kNone;
  for (const ir::Value value : function_->operands(inst)) {
    if (!value.inst()) continue;
    if (node(value.inst()).kind == Kind::kRepeatable) {
      LeaveOperandsBehind(value.inst());
    } else {
      node(value.inst()).inlined = false;
    }
  }
}

void Schedule::ShareWithContinuing(InstId inst) {
  const ir::BlockId block = function_->parent(inst);
  if (!facts_.Get(block).in_continuing) return;
  facts_[block].shares_values = true;
  if (node(inst).kind != Kind::kRepeatable) {
    node(inst).hoisted = true;
    return;
  }
  for (const ir::Value value : function_->operands(inst)) {
    if (value.inst()) ShareWithContinuing(value.inst());
  }
}

// Whether the block's statements can be joined by commas, as the step of a `for`.
bool Schedule::HasOnlySimpleStatements(ir::BlockId block) const {
  if (!syntax_.has_comma_operator &&
      StatementFrom((*function_)[block].first) != OnlyStatement(block))
    return false;
  for (const InstId inst : function_->Insts(block)) {
    const Op op = function_->op(inst);
    if (!IsInlined(inst) && op != Op::kStore && (op != Op::kCall || IsUsed(inst))) return false;
  }
  return true;
}

}  // namespace refract::text
