#include "passes/safety/clamp_indices.h"

#include "ir/ops/formula.h"
#include "ir/rewrite.h"
#include "ir/subgroup_matrix.h"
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

// The operands are the same throughout the subgroup, so all of it takes the same branch.
void GuardMatrixTransfer(ir::Builder& b, InstId inst) {
  using enum ir::Op;
  ir::Module& module = b.module();
  ir::Function& function = b.function();
  const ir::Inst transfer = function[inst];
  if (!Has(transfer.flags, ir::Flags::kChecked)) return;
  const ir::Formula f(b);
  ir::ValueList operands = function.operands(inst);
  const ir::Type array = b.types()[b.TypeInfo(operands[ir::kMatrixArray]).element];
  const ir::MatrixLines lines = ir::LinesOf(module, function, inst);
  const Value line = b.U32(lines.length);
  const Value offset = operands[ir::kMatrixOffset];
  const Value stride = operands[ir::kMatrixStride] = f(kMax, {operands[ir::kMatrixStride], line});
  const Value length = array.is_runtime_array() ? b.Emit(kArrayLength, {operands[ir::kMatrixArray]})
                       : array.override_count   ? b.Convert(ir::kU32, array.override_count)
                                                : b.U32(array.count);
  // We subtract and divide, because a sum or a product could overflow.
  const Value room = module.IsZero(offset) ? length : f(kSub, {length, f(kMin, {offset, length})});
  const std::optional<int64_t> known_stride = module.IntegerOf(stride);
  const uint64_t extent = (uint64_t{lines.count - 1} * known_stride.value_or(0)) + lines.length;
  // No array has as many elements as this bound.
  Value fits = f(kGe, {room, b.U32(std::min<uint64_t>(extent, UINT32_MAX))});
  if (!known_stride && lines.count > 1) {
    const Value longest = f(kDiv, {f(kSub, {room, line}), b.U32(lines.count - 1)});
    fits = f(kAnd, {fits, f(kLe, {stride, longest})});
  }
  const auto emit = [&] { return b.Emit(transfer.op, transfer.type, operands); };
  const auto zero = [&] {
    return transfer.type == ir::kVoid ? Value() : module.Zero(transfer.type);
  };
  function.Replace(inst,
                   fits == module.Bool(true) ? emit() : b.IfElse(fits, transfer.type, emit, zero));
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
    ir::ForEach(module, function, ir::kMatrixTransfers, GuardMatrixTransfer);
  }
}

}  // namespace refract::passes
