#include "backend/opencl/passes/hide_values.h"

#include <cstdint>
#include <optional>

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/workarounds/wrapping_loops.h"

namespace refract::opencl {
namespace {

// The function that hides each type, once it is needed.
using Hiders = IdMap<ir::TypeId, ir::FunctionId>;

void HideOperand(ir::Builder& builder, InstId inst, uint32_t index, Hiders& hiders) {
  ir::Module& module = builder.module();
  const Value value = builder.function().operand(inst, index);
  const ir::TypeId type = builder.TypeOf(value);
  ir::FunctionId& id = hiders[type];
  if (!id) {
    id = module.AddFunction("hidden", type);
    module[id].builtin = {ir::BuiltinKind::kHidden, module[id].name};
    ir::Builder(module, module[id]).Emit(Op::kReturn, {module[id].AddParameter(type)});
  }
  builder.function().SetOperand(inst, index, builder.Call(id, {value}));
}

// Whether a conversion, a mask or a shift shows that the value fits in 16 bits.
bool IsNarrow(const ir::Module& module, const ir::Function& function, Value value) {
  constexpr uint32_t kBits = 16;
  for (; value.inst(); value = function.operand(value.inst(), 0)) {
    const ir::Inst record = function[value.inst()];
    const ir::Type type = module.types[record.type];
    if (!type.of_integers()) return false;
    if (type.bits <= kBits) return true;
    if (record.op == Op::kLet || record.op == Op::kConvert) continue;
    if (record.op != Op::kAnd && record.op != Op::kShr) return false;
    const std::optional<int64_t> known = module.IntegerOf(function.operand(value.inst(), 1));
    if (!known) return false;
    return record.op == Op::kAnd ? *known >> kBits == 0 : *known + kBits >= type.bits;
  }
  return false;
}

}  // namespace

void HideWrappingCounters(ir::Module& module) {
  Hiders hiders;
  workarounds::KeepWrappingLoopsRolled(
      module, [&](ir::Builder& builder, InstId store) { HideOperand(builder, store, 1, hiders); });
}

void HideNarrowFactors(ir::Module& module) {
  Hiders hiders;
  // `wide` is a 64-bit product, or the conversion of a product to 64 bits.
  const auto hide = [&](ir::Builder& builder, InstId wide) {
    const ir::Function& function = builder.function();
    const ir::Type type = builder.TypeInfo(wide);
    if (!type.is_scalar() || !type.of_integers() || type.bits != 64) return;
    const Value source = ir::LookThrough(function, wide, {Op::kLet, Op::kConvert});
    if (!function.Is(source, Op::kMul) && !function.Is(source, Op::kMulNoWrap)) return;
    const InstId product = source.inst();
    const ir::Type factor = builder.TypeInfo(product);
    if (!factor.is_scalar() || factor.bits < 32) return;
    builder.MoveBefore(product);
    for (const uint32_t index : {0U, 1U}) {
      if (IsNarrow(module, function, function.operand(product, index))) {
        HideOperand(builder, product, index, hiders);
      }
    }
  };
  ir::ForEach(module, {Op::kMul, Op::kMulNoWrap, Op::kConvert}, hide);
}

}  // namespace refract::opencl
