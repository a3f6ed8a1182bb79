#include "backend/opencl/passes/use_masks_for_bool_lanes.h"

#include "ir/rewrite.h"

namespace refract::opencl {
namespace {

bool IsBoolVector(const ir::Type& type) { return type.is_vector() && type.of_bools(); }

// Returns ints that are 0 exactly where the bools are false. Other values stay as they are.
Value ToInts(Builder& b, Value value) {
  if (!b.TypeInfo(value).of_bools()) return value;
  const ir::TypeId ints = b.types().WithScalar(b.TypeOf(value), ir::kI32);
  if (ints == ir::kI32) return b.Convert(ints, value);
  return b.Emit(Op::kSelect, {value, b.module().Integer(ints, -1), b.module().Zero(ints)});
}

Value IsNotZero(Builder& b, Value value) { return b.Emit(Op::kNe, {value, b.Like(value, 0)}); }

void RewriteAccess(Builder& b, InstId inst) {
  ir::Function& function = b.function();
  const Value lane = function.operand(inst, 0);
  if (!function.Is(lane, Op::kAccess)) return;
  const Value vector = function.operand(lane.inst(), 0);
  const Value index = function.operand(lane.inst(), 1);
  if (!IsBoolVector(b.types()[b.TypeInfo(vector).element])) return;
  const Value mask = ToInts(b, b.Load(vector));
  if (function.op(inst) == Op::kLoad) {
    return function.Replace(inst, IsNotZero(b, b.Emit(Op::kExtract, {mask, index})));
  }
  const Value lanes = b.Named("lanes", b.Var(b.TypeOf(mask), mask));
  const Value stored = ToInts(b, function.operand(inst, 1));
  b.Store(b.Emit(Op::kAccess, {lanes, index}), stored);
  function.Rewrite(inst, Op::kStore, {vector, IsNotZero(b, b.Load(lanes))});
}

void Rewrite(Builder& b, InstId inst) {
  ir::Function& function = b.function();
  const ir::Inst record = function[inst];
  if (record.op == Op::kLoad || record.op == Op::kStore) return RewriteAccess(b, inst);
  const Value first = function.operand(inst, 0);
  if (record.op == Op::kConvert) {
    if (b.TypeInfo(inst).of_bools()) return function.Replace(inst, IsNotZero(b, first));
    if (!IsBoolVector(b.TypeInfo(first))) return;
    const Value mask = ToInts(b, first);
    return function.Replace(inst,
                            b.Convert(record.type, b.Emit(Op::kAnd, {mask, b.Like(mask, 1)})));
  }
  if (!IsBoolVector(b.TypeInfo(record.op == Op::kExtract ? first : Value(inst)))) return;
  ir::ValueList operands = function.operands(inst);
  for (Value& operand : operands) operand = ToInts(b, operand);
  const ir::TypeId ints = b.types().WithScalar(record.type, ir::kI32);
  function.Replace(inst, IsNotZero(b, b.Emit(record.op, ints, operands)));
}

}  // namespace

void UseMasksForBoolLanes(ir::Module& module) {
  constexpr ir::OpSet kOps = {Op::kLoad,   Op::kStore,     Op::kConvert, Op::kExtract,
                              Op::kInsert, Op::kConstruct, Op::kSplat};
  ir::ForEach(module, kOps, Rewrite);
}

}  // namespace refract::opencl
