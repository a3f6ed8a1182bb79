#include "backend/opencl/passes/hide_values.h"

#include <cstdint>
#include <optional>

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/workarounds/wrapping_loops.h"

namespace refract::opencl {
namespace {

class Hider {
 public:
  void HideOperand(ir::Builder& builder, InstId inst, uint32_t index) {
    const Value value = builder.function().operand(inst, index);
    const ir::FunctionId hidden = FunctionFor(builder.module(), builder.TypeOf(value));
    builder.function().SetOperand(inst, index, builder.Call(hidden, {value}));
  }

 private:
  ir::FunctionId FunctionFor(ir::Module& module, ir::TypeId type) {
    ir::FunctionId& id = functions_[type];
    if (id) return id;
    id = module.AddFunction("hidden", type);
    module[id].builtin = {ir::BuiltinKind::kHidden, module[id].name};
    const Value parameter = module[id].AddParameter(type);
    ir::Builder(module, module[id]).Emit(Op::kReturn, {parameter});
    return id;
  }

  IdMap<ir::TypeId, ir::FunctionId> functions_;
};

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
  Hider hider;
  workarounds::KeepWrappingLoopsRolled(
      module, [&](ir::Builder& builder, InstId store) { hider.HideOperand(builder, store, 1); });
}

void HideNarrowFactors(ir::Module& module) {
  Hider hider;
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
        hider.HideOperand(builder, product, index);
      }
    }
  };
  ir::ForEach(module, {Op::kMul, Op::kMulNoWrap, Op::kConvert}, hide);
}

}  // namespace refract::opencl
