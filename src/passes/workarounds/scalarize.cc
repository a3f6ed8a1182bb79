#include "passes/workarounds/scalarize.h"

#include "ir/ops/formula.h"
#include "ir/rewrite.h"

namespace refract::workarounds {
namespace {

void Scalarize(ir::Module& module, const ir::OpSet& ops) {
  ir::ForEach(module, ops, [](ir::Builder& b, ir::InstId inst) {
    if (!b.TypeInfo(inst).is_vector()) return;
    ir::Function& function = b.function();
    const ir::Inst record = function[inst];
    const auto compute_lane = [&](uint32_t lane) {
      ir::ValueList operands = function.operands(inst);
      for (ir::Value& operand : operands) operand = b.Extract(operand, lane);
      return b.Emit(record.op, operands, record.flags);
    };
    function.Replace(inst, ir::Formula(b).Build(record.type, compute_lane));
  });
}

}  // namespace

void ScalarizeMinMaxClamp(ir::Module& module) {
  Scalarize(module, {Op::kMin, Op::kMax, Op::kClamp, Op::kMinNumber, Op::kMaxNumber});
}

void ScalarizeQuantization(ir::Module& module) { Scalarize(module, {Op::kQuantizeToF16}); }

}  // namespace refract::workarounds
