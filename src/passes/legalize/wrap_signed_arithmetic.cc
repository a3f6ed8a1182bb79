#include "passes/legalize/wrap_signed_arithmetic.h"

#include "ir/builder.h"

namespace refract::passes {
namespace {

constexpr ir::OpSet kWrappingOps = {Op::kAdd, Op::kSub, Op::kMul,
                                    Op::kNeg, Op::kShl, Op::kShlMasked};

ir::Value BitsOf(ir::Builder& builder, ir::Value value) {
  const ir::Function& function = builder.function();
  const ir::TypeId bits = builder.types().UnsignedLike(builder.TypeOf(value));
  if (function.Is(value, Op::kBitcast) && !function.name_of(value.inst())) {
    const ir::Value source = function.operand(value.inst(), 0);
    if (builder.TypeOf(source) == bits) return source;
  }
  if (function.Is(value, Op::kSplat) && !function.name_of(value.inst())) {
    return builder.Splat(BitsOf(builder, function.operand(value.inst(), 0)),
                         builder.types()[bits].lanes());
  }
  return builder.Bitcast(bits, value);
}

}  // namespace

void WrapSignedArithmetic(ir::Module& module) {
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    if (!function.MayUse(kWrappingOps)) continue;
    ir::Builder builder(module, function);
    // In program order, so that operands are rewritten before their users.
    for (const ir::InstId inst : function.AllInsts()) {
      const ir::Inst record = function[inst];
      if (!kWrappingOps.Has(record.op) || !module.types[record.type].of_signed()) continue;
      builder.MoveBefore(inst);
      ir::ValueList operands = function.operands(inst);
      const bool is_shift = record.op == Op::kShl || record.op == Op::kShlMasked;
      for (size_t index = 0; index < (is_shift ? 1 : operands.size()); ++index) {
        operands[index] = BitsOf(builder, operands[index]);
      }
      function.Rewrite(inst, Op::kBitcast, {builder.Emit(record.op, operands)});
    }
  }
}

}  // namespace refract::passes
