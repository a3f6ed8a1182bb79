#include "ir/analysis.h"

#include <algorithm>

#include "base/concat.h"
#include "ir/op_table.h"

namespace refract::ir {
namespace {

// Whether a break in the block, or in the ifs that it nests, leaves the construct around it.
bool Breaks(const Function& function, BlockId block) {
  for (const InstId inst : function.Insts(block)) {
    const Op op = function.op(inst);
    if (op == Op::kBreak || op == Op::kBreakUnless) return true;
    if (op == Op::kIf && (Breaks(function, function.first_block(inst)) ||
                          Breaks(function, function.second_block(inst)))) {
      return true;
    }
  }
  return false;
}

// Constants may hold the addresses of globals.
void CollectGlobals(const Module& module, Value value, IdMap<ConstantId, bool>& address_free,
                    std::vector<GlobalId>& globals) {
  if (value.global()) globals.push_back(value.global());
  const ConstantId constant = value.constant();
  if (!constant || module.constants[constant].operand_count == 0 || address_free.Get(constant))
    return;
  const size_t known = globals.size();
  for (uint32_t index = 0; index < module.constants[constant].operand_count; ++index) {
    CollectGlobals(module, module.constants.Operand(constant, index), address_free, globals);
  }
  address_free[constant] = globals.size() == known;
}

}  // namespace

IdMap<InstId, uint32_t> CountUses(const Function& function) {
  IdMap<InstId, uint32_t> uses(function.inst_count());
  for (uint32_t index = 0; index < function.inst_count(); ++index) {
    const InstId inst(index);
    if (!function.parent(inst)) continue;
    for (uint32_t operand = 0; operand < function[inst].operand_count; ++operand) {
      if (const InstId used = function.operand(inst, operand).inst()) ++uses[used];
    }
  }
  return uses;
}

bool HasSideEffects(const Function& function, InstId inst) {
  return Info(function.op(inst)).effects == Effects::kWrites ||
         Has(function[inst].flags, Flags::kVolatile);
}

Value RootOf(const Function& function, Value pointer) {
  pointer = function.Resolve(pointer);
  while (function.Is(pointer, Op::kAccess) || function.Is(pointer, Op::kLet)) {
    pointer = function.operand(pointer.inst(), 0);
  }
  return pointer;
}

bool ReachesEnd(const Function& function, BlockId block) {
  const InstId last = function[block].last;
  if (!last) return true;
  const Op op = function.op(last);
  if (kTerminators.Has(op)) return op == Op::kYield;
  if (!function.first_block(last)) return true;
  return std::ranges::any_of(function.blocks(last), [&](BlockId nested) {
    return (op != Op::kLoop && ReachesEnd(function, nested)) ||
           (op != Op::kIf && Breaks(function, nested));
  });
}

CallGraph::CallGraph(const Module& module) : module_(module) {
  for (const FunctionId id : module.functions) {
    const Function& function = module[id];
    Node& node = nodes_[id];
    for (uint32_t index = 0; index < function.inst_count(); ++index) {
      const InstId inst(index);
      if (!function.parent(inst)) continue;
      if (function.op(inst) == Op::kCall) node.calls.push_back(inst);
      for (uint32_t operand = 0; operand < function[inst].operand_count; ++operand) {
        const Value value = function.operand(inst, operand);
        if (!value.inst()) CollectGlobals(module, value, address_free_, node.globals);
      }
    }
  }
}

CallGraph::Reach CallGraph::From(std::span<const FunctionId> roots) {
  struct Visit {
    FunctionId function;
    size_t next_call = 0;
  };
  ++search_;
  Reach reach;
  std::vector<GlobalId> mentioned;
  std::vector<Visit> path;
  const auto enter = [&](FunctionId id) {
    Node& node = nodes_[id];
    if (node.entered == search_) return;
    node.entered = search_;
    mentioned.insert(mentioned.end(), node.globals.begin(), node.globals.end());
    path.push_back({id});
  };
  for (const FunctionId root : roots) {
    enter(root);
    while (!path.empty()) {
      const FunctionId id = path.back().function;
      if (path.back().next_call == nodes_[id].calls.size()) {
        nodes_[id].left = search_;
        reach.functions.push_back(id);
        path.pop_back();
        continue;
      }
      const InstId call = nodes_[id].calls[path.back().next_call++];
      const FunctionId callee = module_[id].operand(call, 0).function();
      if (nodes_[callee].entered == search_ && nodes_[callee].left != search_) {
        Refuse(module_[id].span_of(call),
               Concat("this call of '", module_.names[module_[callee].name],
                      "' is recursive, which GPUs do not support"));
      }
      enter(callee);
    }
  }
  while (!mentioned.empty()) {
    const GlobalId global = mentioned.back();
    mentioned.pop_back();
    if (std::exchange(global_seen_[global], search_) == search_) continue;
    reach.globals.push_back(global);
    CollectGlobals(module_, module_[global].initializer, address_free_, mentioned);
  }
  std::sort(reach.globals.begin(), reach.globals.end());
  return reach;
}

}  // namespace refract::ir
