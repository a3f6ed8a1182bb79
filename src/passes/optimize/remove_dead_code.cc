#include "passes/optimize/remove_dead_code.h"

#include <utility>
#include <vector>

#include "ir/analysis.h"

namespace refract::passes {
namespace {

// Marks each instruction that has a side effect, and everything that it depends on, and then
// removes the rest.
class Sweeper {
 public:
  explicit Sweeper(ir::Function& function) : function_(function), nodes_(function.inst_count()) {}

  void Run();

 private:
  // Some instructions are live only if another one is: a store to a local only if the var is, and a
  // yield only if its `if` is. Returns that other instruction, or no id.
  InstId MasterOf(InstId inst) const;
  void Visit(InstId inst);
  void MarkNeedsOf(InstId inst);
  void Mark(InstId inst) {
    if (!inst || std::exchange(node(inst).is_live, true)) return;
    if (current_ < inst) pending_.push_back(inst);
  }

  struct Node {
    InstId first_dependent, next_dependent;
    bool is_live = false;
  };
  Node& node(InstId inst) { return nodes_[inst.index()]; }

  ir::Function& function_;
  std::vector<Node> nodes_;
  InstId current_;
  SmallVector<InstId> pending_;  // Instructions that were found to be live only after their turn.
};

void Sweeper::Run() {
  // An operand usually has a lower id than its user, so going backwards leaves little pending.
  for (uint32_t index = function_.inst_count(); index-- > 0;) {
    current_ = InstId(index);
    if (function_.parent(current_)) Visit(current_);
  }
  for (uint32_t index = 0; index < nodes_.size(); ++index) {
    if (!nodes_[index].is_live && function_.parent(InstId(index))) function_.Remove(InstId(index));
  }
}

void Sweeper::Visit(InstId inst) {
  if (!node(inst).is_live) {
    const InstId master = MasterOf(inst);
    if (master && !node(master).is_live) {
      node(inst).next_dependent = std::exchange(node(master).first_dependent, inst);
      return;
    }
    if (!master && (function_.op(inst) == Op::kIf || !ir::HasSideEffects(function_, inst))) return;
    node(inst).is_live = true;
  }
  while (true) {
    MarkNeedsOf(inst);
    if (pending_.empty()) return;
    inst = pending_.back();
    pending_.pop_back();
  }
}

void Sweeper::MarkNeedsOf(InstId inst) {
  for (uint32_t index = 0, count = function_[inst].operand_count; index < count; ++index)
    Mark(function_.operand(inst, index).inst());
  if (function_.parent(inst)) Mark(function_[function_.parent(inst)].owner);
  for (InstId dependent = node(inst).first_dependent; dependent;
       dependent = node(dependent).next_dependent) {
    Mark(dependent);
  }
}

InstId Sweeper::MasterOf(InstId inst) const {
  if (function_.op(inst) == Op::kYield) return function_[function_.parent(inst)].owner;
  if (function_.op(inst) != Op::kStore || Has(function_[inst].flags, ir::Flags::kVolatile))
    return {};
  const ir::Value root = ir::RootOf(function_, function_.operand(inst, 0));
  return function_.Is(root, Op::kVar) ? root.inst() : InstId();
}

}  // namespace

void RemoveDeadCode(ir::Module& module) {
  for (const ir::FunctionId id : module.functions) Sweeper(module[id]).Run();
}

}  // namespace refract::passes
