#include "ir/function.h"
#include "base/work.h"

namespace refract::ir {
namespace {

bool IsAtModuleScope(Value value) { return value && !value.inst() && !value.constant(); }

// Keeps the set's growth out of Create, which runs for every instruction.
[[gnu::noinline]] void AddTo(IdSet<InstId>& set, InstId id) { set.Add(id); }

}  // namespace

Function::Function() { blocks_.Add({}); }

ValueList Function::operands(InstId id) const {
  ValueList list(insts_[id].operand_count);
  for (uint32_t index = 0; index < list.size(); ++index) list[index] = operand(id, index);
  return list;
}

SmallVector<BlockId> Function::blocks(InstId id) const {
  SmallVector<BlockId> list;
  for (BlockId block = first_block(id); block; block = blocks_[block].next) list.push_back(block);
  return list;
}

ValueList Function::labels(BlockId id) const {
  const auto first = operands_.begin() + blocks_[id].first_label;
  return {first, first + blocks_[id].label_count};
}

InstId Function::Enclosing(InstId id, const OpSet& ops) const {
  do {
    id = blocks_[parent(id)].owner;
  } while (id && !ops.Has(op(id)));
  return id;
}

InstId Function::NextInProgramOrder(InstId id, BlockId root) const {
  BlockId block = first_block(id);
  while (true) {
    for (; block; block = blocks_[block].next) {
      if (blocks_[block].first) return blocks_[block].first;
    }
    if (next(id) || parent(id) == root) return next(id);
    block = blocks_[parent(id)].next;
    id = blocks_[parent(id)].owner;
  }
}

void Function::Reserve(uint32_t inst_count) {
  insts_.Reserve(inst_count);
  details_.Reserve(inst_count);
  operands_.reserve(2 * size_t{inst_count});
}

InstId Function::AddParameter(TypeId type, Name parameter_name, Span parameter_span) {
  const InstId id = Create(Op::kParameter, type, {}, Flags::kNone, parameter_span);
  SetName(id, parameter_name);
  parameters.push_back(id);
  return id;
}

InstId Function::Create(Op op, TypeId type, Values operands, Flags flags, Span inst_span) {
  CountWork(inst_count());
  ops_.Add(op);
  NoteOperands(details_.Add({.span = inst_span}), operands);
  return insts_.Add({.op = op,
                     .flags = flags,
                     .type = type,
                     .first_operand = StoreOperands(operands),
                     .operand_count = static_cast<uint32_t>(operands.size())});
}

BlockId Function::AddBlock(InstId owner, BlockId previous_block) {
  const BlockId id = blocks_.Add({.owner = owner});
  BlockId& link = previous_block ? blocks_[previous_block].next : details_[owner].first_block;
  blocks_[id].next = link;
  link = id;
  if (!blocks_[id].next) details_[owner].last_block = id;
  return id;
}

void Function::SetLabels(BlockId id, Values case_labels, bool is_default) {
  blocks_[id].first_label = StoreOperands(case_labels);
  blocks_[id].label_count = static_cast<uint32_t>(case_labels.size());
  blocks_[id].is_default = is_default;
}

void Function::Place(InstId id, BlockId block, InstId before) {
  REFRACT_DCHECK(id != before && (!before || parent(before) == block));
  Unlink(id);
  InstId& backward = before ? details_[before].previous : blocks_[block].last;
  const InstId after = backward;
  backward = id;
  (after ? details_[after].next : blocks_[block].first) = id;
  details_[id].previous = after;
  details_[id].next = before;
  details_[id].parent = block;
}

void Function::SetOperand(InstId id, uint32_t index, Value value) {
  REFRACT_DCHECK(index < insts_[id].operand_count);
  operands_[insts_[id].first_operand + index] = value;
  NoteOperands(id, {value});
}

void Function::Rewrite(InstId id, Op op, Values operands) {
  ops_.Add(op);
  NoteOperands(id, operands);
  insts_[id].op = op;
  insts_[id].first_operand = StoreOperands(operands);
  insts_[id].operand_count = static_cast<uint32_t>(operands.size());
}

void Function::Remove(InstId id) {
  Unlink(id);
  SmallVector<InstId> pending = {id};
  while (!pending.empty()) {
    const InstId inst = pending.back();
    pending.pop_back();
    for (BlockId block = first_block(inst); block; block = blocks_[block].next) {
      for (const InstId nested : Insts(block)) pending.push_back(nested);
    }
    insts_[inst].op = Op::kRemoved;
    insts_[inst].operand_count = 0;
    details_[inst].parent = {};
    details_[inst].first_block = details_[inst].last_block = {};
  }
}

void Function::Replace(InstId id, Value value) {
  value = Resolve(value);
  REFRACT_CHECK(value != Value(id));
  if (value.inst() && !name_of(value.inst())) SetName(value.inst(), name_of(id));
  Remove(id);
  Rewrite(id, Op::kRemoved, {value});
  has_alias_to_module_scope_ |= IsAtModuleScope(value);
}

uint32_t Function::StoreOperands(Values operands) {
  const auto first = static_cast<uint32_t>(operands_.size());
  for (const Value operand : operands) operands_.push_back(operand);
  return first;
}

void Function::NoteOperands(InstId id, Values operands) {
  for (const Value operand : operands) {
    if (IsAtModuleScope(operand)) return AddTo(users_of_module_scope_, id);
  }
}

void Function::Unlink(InstId id) {
  Details& details = details_[id];
  if (!details.parent) return;
  Block& block = blocks_[details.parent];
  (details.previous ? details_[details.previous].next : block.first) = details.next;
  (details.next ? details_[details.next].previous : block.last) = details.previous;
  details.previous = details.next = {};
  details.parent = {};
}

}  // namespace refract::ir
