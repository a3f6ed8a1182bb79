#include "ir/analysis.h"

#include <algorithm>

#include "base/reachable_labels.h"
#include "base/sort.h"
#include "base/sort_unique.h"
#include "ir/op_table.h"

namespace refract::ir {
namespace {

// Whether the block, or an `if` nested in it, has a break that leaves the enclosing loop or switch.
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

// Adds the globals that `value` refers to, including those whose addresses are inside a constant.
// `address_free` remembers the constants that hold no address.
void CollectGlobals(const Module& module, Value value, IdMap<ConstantId, bool>& address_free,
                    auto& globals) {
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

OpSet OpsOf(const Function& function) {
  OpSet ops;
  function.ForEachInst([&](InstId inst) { ops.Add(function.op(inst)); });
  return ops;
}

}  // namespace

IdMap<InstId, uint32_t> CountUses(const Function& function) {
  IdMap<InstId, uint32_t> uses(function.inst_count());
  function.ForEachInst([&](InstId inst) {
    for (uint32_t operand = 0, count = function[inst].operand_count; operand < count; ++operand) {
      if (const InstId used = function.operand(inst, operand).inst()) ++uses[used];
    }
  });
  return uses;
}

bool HasSideEffects(const Function& function, InstId inst) {
  return Info(function.op(inst)).effects == Effects::kWrites ||
         Has(function[inst].flags, Flags::kVolatile);
}

Value LookThrough(const Function& function, Value value, const OpSet& ops) {
  while (value.inst() && ops.Has(function.op(value.inst())))
    value = function.operand(value.inst(), 0);
  return value;
}

Value RootOf(const Function& function, Value pointer) {
  static constexpr OpSet kKeepRoot = {Op::kAccess, Op::kLet};
  return LookThrough(function, function.Resolve(pointer), kKeepRoot);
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

std::vector<FunctionId> EntryFunctions(const Module& module) {
  std::vector<FunctionId> functions;
  functions.reserve(module.entry_points.size());
  for (const EntryPoint& entry : module.entry_points) functions.push_back(entry.function);
  return functions;
}

CallGraph::CallGraph(const Module& module) : module_(module) {
  for (const FunctionId id : module.functions) Scan(id);
}

void CallGraph::Scan(FunctionId id) {
  const Function& function = module_[id];
  Node node = {.first_call = static_cast<uint32_t>(calls_.size()),
               .first_mention = static_cast<uint32_t>(mentions_.size())};
  ++search_;
  const auto scan = [&](InstId inst) { ScanOperands(function, inst); };
  if (module_.constants.has_addresses()) {
    function.ForEachInst(scan);  // A constant operand may then lead to a global too.
  } else {
    function.ForEachUserOfModuleScope(scan);
  }
  node.end_call = static_cast<uint32_t>(calls_.size());
  node.end_mention = static_cast<uint32_t>(mentions_.size());
  nodes_[id] = node;
}

void CallGraph::ScanOperands(const Function& function, InstId inst) {
  for (uint32_t operand = 0, count = function[inst].operand_count; operand < count; ++operand) {
    const Value value = function.operand(inst, operand);
    if (value.global()) {
      if (std::exchange(global_seen_[value.global()], search_) != search_)
        mentions_.push_back(value.global());
    } else if (value.function()) {
      calls_.push_back({value.function(), inst});
    } else if (module_.constants.has_addresses()) {
      CollectGlobals(module_, value, address_free_, mentions_);
    }
  }
}

std::span<const GlobalId> CallGraph::MentionsOf(FunctionId id) const {
  const Node node = nodes_.Get(id);
  return {mentions_.data() + node.first_mention, mentions_.data() + node.end_mention};
}

CallGraph::Reach CallGraph::From(std::span<const FunctionId> roots) {
  std::vector<FunctionId> functions = CalleesFirst(roots);
  std::vector<GlobalId> mentioned;
  mentioned.reserve(mentions_.size());
  for (const FunctionId id : functions) {
    const std::span<const GlobalId> mentions = MentionsOf(id);
    mentioned.insert(mentioned.end(), mentions.begin(), mentions.end());
  }
  return {std::move(functions), WithInitializers(std::move(mentioned))};
}

std::vector<CallGraph::Uses> CallGraph::OfEntryPoints() {
  const std::vector<FunctionId> roots = EntryFunctions(module_);
  ReachableLabels<FunctionId, GlobalId> globals;
  IdMap<FunctionId, OpSet> ops;
  std::vector<FunctionId> callees;
  for (const FunctionId id : CalleesFirst(roots)) {
    OpSet reached = OpsOf(module_[id]);
    callees.clear();
    for (uint32_t call = nodes_[id].first_call; call < nodes_[id].end_call; ++call) {
      callees.push_back(calls_[call].callee);
      reached = reached | ops.Get(callees.back());
    }
    SortUnique(callees);
    ops[id] = reached;
    globals.Add(id, MentionsOf(id), callees);
  }
  std::vector<Uses> uses;
  uses.reserve(roots.size());
  for (const FunctionId id : roots) uses.push_back({WithInitializers(globals.From(id)), ops[id]});
  return uses;
}

std::vector<FunctionId> CallGraph::CalleesFirst(std::span<const FunctionId> roots) {
  struct Visit {
    FunctionId function;
    uint32_t next_call;
  };
  ++search_;
  std::vector<FunctionId> order;
  order.reserve(module_.functions.size());
  SmallVector<Visit, 16> path;
  const auto enter = [&](FunctionId id) {
    Node& node = nodes_[id];
    if (std::exchange(node.entered, search_) != search_) path.push_back({id, node.first_call});
  };
  for (const FunctionId root : roots) {
    enter(root);
    while (!path.empty()) {
      const FunctionId id = path.back().function;
      if (path.back().next_call == nodes_[id].end_call) {
        nodes_[id].left = search_;
        order.push_back(id);
        path.pop_back();
        continue;
      }
      const auto [callee, inst] = calls_[path.back().next_call++];
      if (nodes_[callee].entered == search_ && nodes_[callee].left != search_) {
        Refuse(DiagnosticCode::kInvalidProgram, module_[id].span_of(inst), "this call of '",
               module_.names[module_[callee].name], "' is recursive, which GPUs do not support");
      }
      enter(callee);
    }
  }
  return order;
}

// Adds the globals whose addresses appear in the initializers of `mentioned`, transitively. Returns
// the list sorted and without duplicates.
std::vector<GlobalId> CallGraph::WithInitializers(std::vector<GlobalId> mentioned) {
  ++search_;
  size_t kept = 0;
  for (size_t next = 0; next < mentioned.size(); ++next) {
    const GlobalId global = mentioned[next];
    if (std::exchange(global_seen_[global], search_) == search_) continue;
    mentioned[kept++] = global;
    CollectGlobals(module_, module_[global].initializer, address_free_, mentioned);
  }
  mentioned.resize(kept);
  Sort(mentioned);
  return mentioned;
}

}  // namespace refract::ir
