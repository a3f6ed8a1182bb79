#include "frontend/spirv/tidy.h"

#include <algorithm>
#include <vector>

#include "ir/rewrite.h"

namespace refract::spirv_reader {
namespace {

using ir::BlockId;

class VariablePlacer {
 public:
  VariablePlacer(ir::Module& module, ir::Function& function);

  void Run(std::span<const InstId> variables);

 private:
  struct Facts {
    uint32_t time = 0;         // The instruction's position in program order.
    InstId statement;          // The instruction in the function's body that holds it, or is it.
    std::vector<InstId> uses;  // For a var, in program order.
  };

  bool IsStoreTo(InstId inst, InstId variable) const {
    return function_.op(inst) == Op::kStore && function_.operand(inst, 0) == Value(variable);
  }
  // Whether `later` comes before the end of the block that `inst` is in.
  bool IsInScopeOf(InstId inst, InstId later) {
    return facts_[later].time <= block_ends_[function_.parent(inst)];
  }
  bool CanYield(BlockId arm, InstId store) const;
  bool BecomeResultOfIf(InstId variable, std::span<const InstId> uses);

  ir::Module& module_;
  ir::Function& function_;
  IdMap<InstId, Facts> facts_;
  IdMap<BlockId, uint32_t> block_ends_;  // The time of the last instruction, at any depth.
};

VariablePlacer::VariablePlacer(ir::Module& module, ir::Function& function)
    : module_(module),
      function_(function),
      facts_(function.inst_count()),
      block_ends_(function.block_count()) {
  std::vector<InstId> order;
  InstId statement;
  for (const InstId inst : function.AllInsts()) {
    if (function.parent(inst) == ir::Function::body()) statement = inst;
    facts_[inst].time = static_cast<uint32_t>(order.size());
    facts_[inst].statement = statement;
    order.push_back(inst);
    for (uint32_t index = 0; index < function[inst].operand_count; ++index) {
      const Value operand = function.operand(inst, index);
      if (function.Is(operand, Op::kVar)) facts_[operand.inst()].uses.push_back(inst);
    }
  }
  for (auto time = static_cast<uint32_t>(order.size()); time-- > 0;) {
    const BlockId block = function.parent(order[time]);
    block_ends_[block] = std::max(block_ends_[block], time);
    if (const InstId owner = function[block].owner) {
      uint32_t& outer_end = block_ends_[function.parent(owner)];
      outer_end = std::max(outer_end, block_ends_[block]);
    }
  }
}

bool VariablePlacer::CanYield(BlockId arm, InstId store) const {
  if (function_[arm].last != store) return false;
  for (const InstId inst : function_.Insts(arm)) {
    if (function_.first_block(inst) && function_[inst].type == ir::kVoid) return false;
  }
  return true;
}

// Applies if both arms of an `if` end by storing to the variable, and after that it is only loaded.
bool VariablePlacer::BecomeResultOfIf(InstId variable, std::span<const InstId> uses) {
  const TypeId type = module_.types.Pointee(function_[variable].type);
  const bool is_small = module_.types[type].is_scalar() || module_.types[type].is_vector();
  if (!is_small || uses.size() < 3) return false;
  const InstId choice = function_[function_.parent(uses[0])].owner;
  const std::span<const InstId> loads = uses.subspan(2);
  const auto is_load = [&](InstId use) { return function_.op(use) == Op::kLoad; };
  if (!function_.Is(choice, Op::kIf) || !std::ranges::all_of(loads, is_load) ||
      !IsStoreTo(uses[0], variable) || !IsStoreTo(uses[1], variable) ||
      !CanYield(function_.first_block(choice), uses[0]) ||
      !CanYield(function_.second_block(choice), uses[1]) || !IsInScopeOf(choice, uses.back())) {
    return false;
  }
  function_.SetType(choice, type);
  function_.SetName(choice, function_.name_of(variable));
  for (const InstId store : uses.first(2)) {
    function_.Rewrite(store, Op::kYield, {function_.operand(store, 1)});
  }
  for (const InstId load : loads) function_.Replace(load, choice);
  return true;
}

void VariablePlacer::Run(std::span<const InstId> variables) {
  for (const InstId variable : variables) {
    const std::vector<InstId> uses = std::move(facts_[variable].uses);
    if (uses.empty() || BecomeResultOfIf(variable, uses)) {
      function_.Remove(variable);
    } else if (IsStoreTo(uses[0], variable) && IsInScopeOf(uses[0], uses.back())) {
      // Every use follows this store, so the store can become the declaration.
      function_.Rewrite(uses[0], Op::kVar, {function_.operand(uses[0], 1)});
      function_.SetType(uses[0], function_[variable].type);
      function_.Replace(variable, uses[0]);
    } else if (const InstId statement = facts_[uses[0]].statement; function_.parent(statement)) {
      // The variable may carry a value round a loop, so it stays outside every statement. It must
      // not come between a loop and its counter.
      const InstId previous = function_.previous(statement);
      const bool follows_counter =
          function_.op(statement) == Op::kLoop && previous != variable &&
          (function_.Is(previous, Op::kVar) || function_.Is(previous, Op::kStore));
      function_.Place(variable, ir::Function::body(), follows_counter ? previous : statement);
    }
  }
}

// A test at the start of a loop's body can then be printed in the loop's header.
void UseBreakUnless(Builder& builder, InstId choice) {
  ir::Function& function = builder.function();
  const BlockId block = function.parent(choice);
  const InstId loop = function[block].owner;
  if (!function.Is(loop, Op::kLoop) || block != function.first_block(loop)) return;
  const InstId then = function[function.first_block(choice)].first;
  const InstId otherwise = function[function.second_block(choice)].first;
  Value condition = function.operand(choice, 0);
  if (function.Is(then, Op::kBreak) && !otherwise && function.Is(condition, Op::kNot)) {
    condition = function.operand(condition.inst(), 0);
  } else if (then || !function.Is(otherwise, Op::kBreak)) {
    return;
  }
  builder.Emit(Op::kBreakUnless, {condition});
  function.Remove(choice);
}

}  // namespace

void Tidy(ir::Module& module, ir::Function& function, std::span<const InstId> variables) {
  if (!variables.empty()) VariablePlacer(module, function).Run(variables);
  ir::ForEach(module, function, {Op::kIf}, UseBreakUnless);
}

}  // namespace refract::spirv_reader
