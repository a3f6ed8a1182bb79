#include "passes/legalize/expand_ops.h"

#include "ir/op_table.h"
#include "ir/typing.h"

namespace refract::passes {
namespace {

// On a scalar these ops give just the scalar or its magnitude. Not every target accepts a scalar
// for them, so we always expand that case.
constexpr ir::OpSet kReductions = {Op::kAll, Op::kAny, Op::kLength, Op::kDistance};

void ExpandFunction(ir::Module& module, ir::Function& function, IsNative is_native, Budget& added) {
  ir::Builder builder(module, function);
  // inst_count() grows as we go, so the instructions that an expansion adds are expanded in turn.
  for (uint32_t index = 0; index < function.inst_count(); ++index) {
    const ir::InstId inst(index);
    const ir::Inst record = function[inst];
    if (ir::Info(record.op).expand == nullptr || !function.parent(inst)) continue;
    const ir::Type type = module.types[ir::SpellingType(module, function, inst)];
    if (is_native(record.op, type) && !(type.is_scalar() && kReductions.Has(record.op))) continue;
    builder.MoveBefore(inst);
    added.Spend(Expand(builder, inst), builder.span());
  }
}

}  // namespace

uint32_t Expand(ir::Builder& builder, ir::InstId inst) {
  ir::Function& function = builder.function();
  const uint32_t count = function.inst_count();
  const auto expand = ir::Info(function.op(inst)).expand;
  function.Replace(inst, expand(builder, function[inst].type, function.operands(inst)));
  return function.inst_count() - count;
}

void ExpandOps(ir::Module& module, IsNative is_native) {
  Budget added = kExpansionBudget;
  for (const ir::FunctionId id : module.functions) {
    ExpandFunction(module, module[id], is_native, added);
  }
}

}  // namespace refract::passes
