#include "passes/optimize/remove_dead_code.h"

#include <vector>

#include "ir/analysis.h"

namespace refract::passes {
namespace {

// Marks each instruction that has a side effect, and everything that it depends on, and then
// removes the rest.
class Sweeper {
 public:
  explicit Sweeper(ir::Function& function)
      : function_(function), live_(function.inst_count()), links_(function.inst_count()) {}

  void Run();

 private:
  // Some instructions are live only if another one is: a store to a local only if the var is, and a
  // yield only if its `if` is. Returns that other instruction, or no id.
  InstId MasterOf(InstId inst) const;
  void Mark(InstId inst);

  struct Links {
    InstId first_dependent, next_dependent;
  };

  ir::Function& function_;
  IdMap<InstId, bool> live_;
  IdMap<InstId, Links> links_;
  std::vector<InstId> pending_;
};

void Sweeper::Run() {
  for (uint32_t index = 0; index < function_.inst_count(); ++index) {
    const InstId inst(index);
    if (!function_.parent(inst)) continue;
    if (const InstId master = MasterOf(inst)) {
      links_[inst].next_dependent = links_[master].first_dependent;
      links_[master].first_dependent = inst;
    } else if (function_.op(inst) != Op::kIf && ir::HasSideEffects(function_, inst)) {
      Mark(inst);
    }
  }
  while (!pending_.empty()) {
    const InstId inst = pending_.back();
    pending_.pop_back();
    for (uint32_t index = 0; index < function_[inst].operand_count; ++index)
      Mark(function_.operand(inst, index).inst());
    if (function_.parent(inst)) Mark(function_[function_.parent(inst)].owner);
    for (InstId dependent = links_[inst].first_dependent; dependent;
         dependent = links_[dependent].next_dependent) {
      Mark(dependent);
    }
  }
  for (uint32_t index = 0; index < function_.inst_count(); ++index) {
    const InstId inst(index);
    if (function_.parent(inst) && !live_[inst]) function_.Remove(inst);
  }
}

InstId Sweeper::MasterOf(InstId inst) const {
  if (function_.op(inst) == Op::kYield) return function_[function_.parent(inst)].owner;
  if (function_.op(inst) != Op::kStore || Has(function_[inst].flags, ir::Flags::kVolatile))
    return {};
  const ir::Value root = ir::RootOf(function_, function_.operand(inst, 0));
  return function_.Is(root, Op::kVar) ? root.inst() : InstId();
}

void Sweeper::Mark(InstId inst) {
  if (!inst || live_[inst]) return;
  live_[inst] = true;
  pending_.push_back(inst);
}

}  // namespace

void RemoveDeadCode(ir::Module& module) {
  for (const ir::FunctionId id : module.functions) Sweeper(module[id]).Run();
}

}  // namespace refract::passes
