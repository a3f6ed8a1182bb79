#include "backend/text/summaries.h"

#include <algorithm>

#include "base/limits.h"
#include "base/sort_unique.h"
#include "ir/analysis.h"
#include "ir/op_table.h"

namespace refract::text {
namespace {

using ir::Effects;

constexpr ir::OpSet kControlFlow =
    ir::OpsIn(ir::Category::kControlFlow) - ir::OpSet{Op::kCall, Op::kDiscard};

constexpr ir::OpSet kMayMultiply = {Op::kMul, Op::kMulNoWrap, Op::kCall};

bool IsImmutable(Space space) {
  return space == Space::kUniform || space == Space::kConstant || space == Space::kImmediate ||
         space == Space::kHandle || space == Space::kInput;
}

bool IsInvisibleToCallers(const ir::Function& function, ir::InstId inst) {
  const Op op = function.op(inst);
  if (op != Op::kLoad && op != Op::kStore) return op == Op::kVar || kControlFlow.Has(op);
  return function.Is(ir::RootOf(function, function.operand(inst, 0)), Op::kVar);
}

}  // namespace

bool IsAtProgramScope(const ir::Module& module, const Syntax& syntax, ir::GlobalId global) {
  const Space space = module.types[module[global].type].space;
  if ((space == Space::kInput || space == Space::kOutput) && !syntax.has_global_varyings)
    return false;
  return syntax.has_global_variables || space == Space::kConstant;
}

Summaries::Summaries(const ir::Module& module, const Syntax& syntax)
    : module_(module), syntax_(syntax) {
  const std::vector<ir::FunctionId> roots = ir::EntryFunctions(module);
  IdMap<ir::FunctionId, bool> called;
  for (const ir::FunctionId id : roots) called[id] = true;
  order_ = ir::CallGraph(module).From(roots).functions;
  if (order_.empty()) return;

  summaries_.resize(std::max_element(order_.begin(), order_.end())->index() + 1);
  IdMap<ir::FunctionId, std::vector<ir::FunctionId>> callees;
  Budget passed_globals(limits::kMaxAddedArguments,
                        "passing each function the variables that it reaches takes more arguments");
  for (const ir::FunctionId id : order_) {
    Summary& summary = summaries_[id.index()];
    summary = Summarize(module[id], callees[id], passed_globals);
    if (module[id].intrinsic) {
      summary = {.effects = Effects::kWrites, .is_native = true};
    } else if (module[id].builtin && syntax.builtin_name != nullptr &&
               !syntax.builtin_name(module, module[id]).empty()) {
      summary = {.effects = summary.effects, .is_native = true};
      callees[id].clear();
    }
  }

  for (auto id = order_.rbegin(); id != order_.rend(); ++id) {
    if (!called.Get(*id)) continue;
    for (const ir::FunctionId callee : callees[*id]) called[callee] = true;
  }
  std::erase_if(order_,
                [&](ir::FunctionId id) { return !called.Get(id) || (*this)[id].is_native; });
}

Summary Summaries::Summarize(const ir::Function& function, std::vector<ir::FunctionId>& callees,
                             Budget& passed_globals) const {
  Summary summary;
  bool has_products = false;
  function.ForEachUserOfModuleScope([&](ir::InstId inst) {
    for (uint32_t index = 0; index < function[inst].operand_count; ++index) {
      const ir::GlobalId global = function.operand(inst, index).global();
      if (global && !IsAtProgramScope(module_, syntax_, global)) summary.globals.push_back(global);
    }
    if (function.op(inst) != Op::kCall) return;
    callees.push_back(function.operand(inst, 0).function());
    passed_globals.Spend((*this)[callees.back()].globals.size(), function.span);
  });
  function.ForEachInst([&](ir::InstId inst) {
    const ir::Inst record = function[inst];
    if (ir::kInvocationOps.Has(record.op)) summary.invocation_ops.Add(record.op);
    summary.reaches_precise |= Has(record.flags, ir::Flags::kPrecise);
    has_products |= kMayMultiply.Has(record.op) && module_.types[record.type].of_floats();
    if (summary.effects == Effects::kWrites) return;  // Nothing is stronger.
    const Effects effects = EffectsOf(function, inst);
    if (effects > summary.effects && !IsInvisibleToCallers(function, inst)) {
      summary.effects = effects;
    }
  });

  summary.forbids_contraction = summary.reaches_precise && has_products;
  SortUnique(callees);
  for (const ir::FunctionId id : callees) {
    const Summary& callee = (*this)[id];
    summary.globals.insert(summary.globals.end(), callee.globals.begin(), callee.globals.end());
    summary.invocation_ops = summary.invocation_ops | callee.invocation_ops;
    summary.reaches_precise |= callee.reaches_precise;
  }
  SortUnique(summary.globals);
  return summary;
}

Effects Summaries::EffectsOf(const ir::Function& function, ir::InstId inst) const {
  switch (function.op(inst)) {
    case Op::kCall:
      return (*this)[function.operand(inst, 0).function()].effects;
    case Op::kLoad: {
      if (Has(function[inst].flags, ir::Flags::kVolatile)) return Effects::kWrites;
      const ir::TypeId pointer = module_.TypeOf(function, function.operand(inst, 0));
      return IsImmutable(module_.types[pointer].space) ? Effects::kNone : Effects::kReads;
    }
    default:
      return ir::Info(function.op(inst)).effects;
  }
}

}  // namespace refract::text
