#include "passes/safety/clamp_indices.h"

#include "ir/rewrite.h"
#include "passes/safety/index_ranges.h"

namespace refract::passes {
namespace {

void Clamp(ir::Builder& b, InstId inst, IndexRanges& ranges) {
  ir::Function& function = b.function();
  const Value base = function.operand(inst, 0);
  const Value index = function.operand(inst, 1);
  const ir::Type type =
      function.op(inst) == Op::kAccess ? b.types()[b.TypeInfo(base).element] : b.TypeInfo(base);
  if (type.is_struct() || ranges.IsInRange(inst, type)) return;

  Value count;  // It is absent if it is known.
  if (type.is_runtime_array()) count = b.Emit(Op::kArrayLength, {base});
  if (type.override_count) count = b.Convert(ir::kU32, type.override_count);
  const Value last = count ? b.Emit(Op::kSub, {count, b.U32(1)}) : b.U32(type.count - 1);
  function.SetOperand(inst, 1, b.Emit(Op::kMin, {b.Convert(ir::kU32, index), last}));
}

}  // namespace

void ClampIndices(ir::Module& module, const Options& options) {
  FunctionInputs inputs(module);
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    IndexRanges ranges(module, id, inputs, options.optimization != Optimization::kNone);
    ir::ForEach(module, function, {Op::kAccess, Op::kExtract}, [&](ir::Builder& b, InstId inst) {
      if (!Has(function[inst].flags, ir::Flags::kChecked)) return;
      Clamp(b, inst, ranges);
      function.SetFlags(inst, Without(function[inst].flags, ir::Flags::kChecked));
    });
  }
}

}  // namespace refract::passes
