#include "backend/msl/passes/arithmetic_workarounds.h"

#include <bit>

#include "backend/msl/passes/opaque_zero.h"
#include "ir/composites.h"
#include "ir/rewrite.h"

namespace refract::msl {
namespace {

bool IsPowerOfTwo(Builder& builder, Value value) {
  return AllLanes(builder.module(), value, [&](Value lane) {
    return std::has_single_bit(static_cast<uint64_t>(*builder.module().IntegerOf(lane)));
  });
}

}  // namespace

void DisguiseDividends(ir::Module& module) {
  ir::ForEach(module, {Op::kDiv, Op::kRem}, [&](Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    if (module.types.ScalarOf(function[inst].type) != ir::kU32) return;
    if (IsPowerOfTwo(builder, function.operand(inst, 1))) return;
    const Value zero = builder.Splat(OpaqueZero(module, function), builder.TypeInfo(inst).lanes());
    function.SetOperand(inst, 0, builder.Emit(Op::kAdd, {function.operand(inst, 0), zero}));
  });
}

void WidenHalfTanh(ir::Module& module) {
  ir::ForEach(module, {Op::kTanh}, [&](Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const ir::TypeId type = function[inst].type;
    if (module.types.ScalarOf(type) != ir::kF16) return;
    const Value wide =
        builder.Convert(module.types.WithScalar(type, ir::kF32), function.operand(inst, 0));
    function.Replace(inst, builder.Convert(type, builder.Emit(Op::kTanh, {wide})));
  });
}

void ExpandFloatClamp(ir::Module& module) {
  ir::ForEach(module, {Op::kClamp}, [](Builder& builder, InstId inst) {
    if (!builder.TypeInfo(inst).of_floats()) return;
    const ir::ValueList operands = builder.function().operands(inst);
    const Value at_least_low = builder.Emit(Op::kMax, {operands[0], operands[1]});
    builder.function().Rewrite(inst, Op::kMin, {at_least_low, operands[2]});
  });
}

void SelectBoolLanes(ir::Module& module) {
  ir::ForEach(module, {Op::kStore}, [&](Builder& builder, InstId store) {
    ir::Function& function = builder.function();
    const Value lane = function.operand(store, 0);
    if (!function.Is(lane, Op::kAccess)) return;
    const Value vector = function.operand(lane.inst(), 0);
    const Value index = function.operand(lane.inst(), 1);
    const ir::Type type = module.types[builder.TypeInfo(vector).element];
    if (!type.is_vector() || !type.of_bools() || index.constant()) return;

    ir::ValueList numbers;
    for (uint32_t number = 0; number < type.count; ++number) {
      numbers.push_back(builder.Like(index, number));
    }
    const Value indices = builder.Splat(index, type.count);
    const Value is_chosen =
        builder.Emit(Op::kEq, {indices, module.Composite(builder.TypeOf(indices), numbers)});
    const Value stored = builder.Splat(function.operand(store, 1), type.count);
    const Value whole = builder.Emit(Op::kSelect, {is_chosen, stored, builder.Load(vector)});
    function.Rewrite(store, Op::kStore, {vector, whole});
  });
}

}  // namespace refract::msl
