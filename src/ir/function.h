#pragma once

#include <cstdint>
#include <vector>

#include "base/id.h"
#include "base/id_set.h"
#include "base/names.h"
#include "base/small_vector.h"
#include "base/span.h"
#include "base/work.h"
#include "ir/builtin.h"
#include "ir/op.h"
#include "ir/type.h"
#include "ir/value.h"

namespace refract::ir {

struct Inst {
  Op op = Op::kRemoved;
  Flags flags = Flags::kNone;
  TypeId type;  // The result's type, or kVoid if there is no result.
  uint32_t first_operand = 0;
  uint32_t operand_count = 0;
};
static_assert(sizeof(Inst) == 16);

// A list of instructions. A value is visible from its definition to the end of its block.
struct Block {
  InstId first, last;
  InstId owner;  // The if, loop or switch; none for a function's body.
  BlockId next;  // The owner's next block.
  // These three are used only by the cases of a switch.
  uint32_t first_label = 0;
  uint32_t label_count = 0;
  bool is_default = false;
};

// A condition on overrides that must hold in any pipeline that uses the function. It is checked
// when the overrides get their values.
struct Requirement {
  Value condition;  // A constant bool.
  Span span;
  Name message;
};

// An instruction's id is its identity, and says nothing of its order: blocks link their
// instructions, so inserting and removing are O(1). There are no use lists. A replaced instruction
// becomes an alias of its replacement, and reading an operand looks through aliases.
class Function {
 public:
  template <bool kNested>
  class InstRange;

  Function();

  Name name;
  Span span;
  TypeId result_type = kVoid;
  std::vector<InstId> parameters;
  Builtin builtin;  // Set if the function implements a builtin.
  // If set, the function is one of a text target's own, and its body is only `unreachable`. This is
  // the text of a call, with $0, $1 and so on for the arguments, as in "frexp($0, *$1)".
  Name intrinsic;
  bool never_inline = false;
  std::vector<Requirement> requirements;  // Checked when the pipeline is created.

  // Reading. Records are returned by value, because adding an instruction would invalidate a
  // reference.

  Inst operator[](InstId id) const { return insts_[id]; }
  Block operator[](BlockId id) const { return blocks_[id]; }
  Op op(InstId id) const { return insts_[id].op; }
  // Whether the value is the result of an instruction with this op.
  bool Is(Value value, Op op) const { return value.inst() && insts_[value.inst()].op == op; }
  Value operand(InstId id, uint32_t index) const {
    REFRACT_DCHECK(index < insts_[id].operand_count);
    return Resolve(operands_[insts_[id].first_operand + index]);
  }
  ValueList operands(InstId id) const;
  // Follows the aliases that Replace leaves, to the value that a use of `value` now reads.
  Value Resolve(Value value) const {
    while (Is(value, Op::kRemoved) && insts_[value.inst()].operand_count != 0) {
      value = operands_[insts_[value.inst()].first_operand];
    }
    return value;
  }
  Span span_of(InstId id) const { return details_[id].span; }
  Name name_of(InstId id) const { return details_[id].name; }
  // The alignment that the source promises for a var; see Global::alignment.
  uint32_t alignment_of(InstId var) const { return op(var) == Op::kVar ? numbers_.Get(var) : 0; }
  // The N of `#pragma unroll N` for a loop that has the `unroll` flag, or 0.
  uint32_t unroll_count_of(InstId loop) const {
    return Has(insts_[loop].flags, Flags::kUnroll) ? numbers_.Get(loop) : 0;
  }

  // Ids count up from 0, removed instructions included.
  uint32_t inst_count() const { return insts_.size(); }
  uint32_t block_count() const { return blocks_.size(); }
  // A quick filter. It can return true for an op that has since been removed, but never returns
  // false for an op that is present.
  bool MayUse(const OpSet& ops) const { return ops_.Overlaps(ops); }

  // Structure.

  static constexpr BlockId body() { return BlockId(0); }
  BlockId parent(InstId id) const { return details_[id].parent; }
  InstId next(InstId id) const { return details_[id].next; }
  InstId previous(InstId id) const { return details_[id].previous; }
  // An if's then block, a loop's body or a switch's first case.
  BlockId first_block(InstId id) const { return details_[id].first_block; }
  // An if's else block, or a loop's continuing block. They always exist, and may be empty.
  BlockId second_block(InstId id) const { return blocks_[first_block(id)].next; }
  BlockId last_block(InstId id) const { return details_[id].last_block; }
  SmallVector<BlockId> blocks(InstId id) const;
  ValueList labels(BlockId id) const;
  bool IsTerminated(BlockId id) const {
    return blocks_[id].last && kTerminators.Has(op(blocks_[id].last));
  }
  // The innermost instruction around `id` that is one of `ops`, if there is one.
  InstId Enclosing(InstId id, const OpSet& ops) const;

  // Iterates over the instructions directly in a block. The loop may remove the current
  // instruction. Instructions that it inserts next to the current one are not visited.
  InstRange<false> Insts(BlockId id) const;
  // Like Insts, but also visits nested blocks, in program order and without recursion. The loop may
  // remove the current instruction only if that instruction owns no blocks.
  InstRange<true> AllInsts(BlockId id = body()) const;
  // Calls `visit(inst)` for the same instructions as AllInsts, but in order of id, which is faster.
  template <typename Visit>
  void ForEachInst(Visit visit) const {
    for (uint32_t index = 0, count = inst_count(); index < count; ++index) {
      if (parent(InstId(index))) visit(InstId(index));
    }
  }
  // Like ForEachInst, but skips most instructions that have no global or callee as an operand.
  template <typename Visit>
  void ForEachUserOfModuleScope(Visit visit) const {
    if (has_alias_to_module_scope_) return ForEachInst(visit);
    users_of_module_scope_.ForEach([&](InstId id) {
      if (parent(id)) visit(id);
    });
  }

  // Editing. Builder is the convenient way to add instructions.

  // Makes room for about that many instructions.
  void Reserve(uint32_t inst_count);
  InstId AddParameter(TypeId type, Name parameter_name = {}, Span parameter_span = {});
  // Creates an instruction that is in no block until Place is called.
  InstId Create(Op op, TypeId type, Values operands, Flags flags, Span inst_span);
  // Gives `owner` a further block, after `previous_block` or else as its first.
  BlockId AddBlock(InstId owner, BlockId previous_block = {});
  void SetLabels(BlockId id, Values case_labels, bool is_default);
  // Puts an instruction before `before`, or at the end of `block` if `before` is absent. An
  // instruction that is already in a block moves, together with the blocks that it owns.
  void Place(InstId id, BlockId block, InstId before = {});

  void SetOperand(InstId id, uint32_t index, Value value);
  void SetType(InstId id, TypeId type) { insts_[id].type = type; }
  void SetFlags(InstId id, Flags flags) { insts_[id].flags = flags; }
  void SetName(InstId id, Name inst_name) { details_[id].name = inst_name; }
  void SetAlignment(InstId var, uint32_t alignment) { numbers_[var] = alignment; }
  void SetUnrollCount(InstId loop, uint32_t count) { numbers_[loop] = count; }
  // Changes an instruction in place, so that it keeps its id, type, flags, name and uses.
  void Rewrite(InstId id, Op op, Values operands);
  // Removes an instruction, and whatever its blocks hold. Nothing may use it afterwards.
  void Remove(InstId id);
  // Removes an instruction and makes its uses read `value`, which must not depend on the
  // instruction. If `value` has no name, it inherits the instruction's. To replace a parameter,
  // also take it out of `parameters`.
  void Replace(InstId id, Value value);

 private:
  struct Details {
    InstId previous, next;
    BlockId parent, first_block, last_block;
    Name name;
    Span span;
  };

  uint32_t StoreOperands(Values operands);
  void NoteOperands(InstId id, Values operands);
  void Unlink(InstId id);
  InstId NextInProgramOrder(InstId id, BlockId root) const;

  Arena<Inst> insts_;
  Arena<Details, InstId> details_;
  Arena<Block> blocks_;
  std::vector<Value> operands_;
  OpSet ops_;
  // The instructions that were ever given a global or a callee as an operand. Through an alias,
  // any instruction may have one.
  IdSet<InstId> users_of_module_scope_;
  bool has_alias_to_module_scope_ = false;
  // Alignments and unroll counts. They are not in Details, because few instructions have one.
  IdMap<InstId, uint32_t> numbers_;
};

template <bool kNested>
class Function::InstRange {
 public:
  InstRange(const Function& function, BlockId block) : function_(&function), block_(block) {
    if (block == body()) SpendWork(1);  // A short function may have no id that CountWork counts.
    MoveTo(function[block].first);
  }

  InstRange begin() const { return *this; }
  InstId end() const { return {}; }
  InstId operator*() const { return current_; }
  void operator++() { MoveTo(next_); }
  bool operator==(InstId id) const { return current_ == id; }

 private:
  void MoveTo(InstId id) {
    current_ = id;
    if (!id) return;
    CountWork(id.index());
    next_ = function_->next(id);
    if (kNested && (!next_ || function_->first_block(id))) {
      next_ = function_->NextInProgramOrder(id, block_);
    }
  }

  const Function* function_;
  BlockId block_;
  InstId current_, next_;
};

inline Function::InstRange<false> Function::Insts(BlockId id) const { return {*this, id}; }
inline Function::InstRange<true> Function::AllInsts(BlockId id) const { return {*this, id}; }

}  // namespace refract::ir
