#include "backend/text/passes/polyfills.h"

#include "base/concat.h"
#include "ir/ops/formula.h"
#include "ir/text/text.h"

namespace refract::text {

void Polyfills::Replace(Builder& builder, InstId inst, std::string_view stem,
                        std::initializer_list<std::string_view> parameter_names, const Body& body) {
  ir::Module& module = builder.module();
  const ir::ValueList all = builder.function().operands(inst);
  const size_t skipped = builder.function().op(inst) == Op::kCall ? 1 : 0;
  const ir::Values operands(all.data() + skipped, all.size() - skipped);
  std::vector<uint32_t> types;
  for (const Value operand : operands) types.push_back(builder.TypeOf(operand).index());

  ir::FunctionId& id = functions_[{std::string(stem), std::move(types)}];
  if (!id) {
    std::string name(stem);
    const ir::TypeId first = operands.empty() ? ir::kVoid : builder.TypeOf(operands[0]);
    if (const ir::Type type = module.types[first];
        type.is_scalar() || type.is_vector() || type.is_matrix()) {
      Append(name, '_', TypeInName(module, first));
    }
    id = module.AddFunction(name, builder.TypeOf(inst));
    ir::Function& polyfill = module[id];
    polyfill.span = builder.span();
    ir::ValueList parameters;
    for (size_t index = 0; index < operands.size(); ++index) {
      parameters.push_back(polyfill.AddParameter(
          builder.TypeOf(operands[index]), module.names.Intern(parameter_names.begin()[index])));
    }
    Builder inside(module, polyfill);
    inside.Emit(Op::kReturn, {body(inside, parameters)});
  }
  builder.function().Replace(inst, builder.Call(id, operands));
}

void Polyfills::ReplaceFrexp(Builder& builder, InstId inst, std::string_view frexp) {
  const bool wants_fraction = builder.function().op(inst) == Op::kFrexpFraction;
  Replace(builder, inst, wants_fraction ? "fraction" : "exponent", {"x"},
          [&](Builder& b, ir::Values x) {
            const ir::TypeId type = b.TypeOf(x[0]);
            const Value exponent = b.Named("exponent", b.Var(b.types().WithScalar(type, ir::kI32)));
            const Value fraction = CallIntrinsic(b, frexp, type, {x[0], exponent});
            return wants_fraction ? fraction : b.Load(exponent);
          });
}

Value CallIntrinsic(Builder& builder, std::string_view text, ir::TypeId result,
                    ir::Values arguments) {
  ir::Module& module = builder.module();
  const ir::FunctionId id = module.AddFunction("intrinsic", result);
  module[id].intrinsic = module.names.Intern(text);
  for (const Value argument : arguments) module[id].AddParameter(builder.TypeOf(argument));
  Builder(module, module[id]).Emit(Op::kUnreachable);
  return builder.Call(id, arguments);
}

void ExpandUnorderedClamp(Builder& builder, InstId clamp) {
  ir::Module& module = builder.module();
  const ir::ValueList operands = builder.function().operands(clamp);
  const Value low = operands[1];
  const Value high = operands[2];
  bool ordered = low.constant() && high.constant();
  for (uint32_t lane = 0; ordered && lane < builder.TypeInfo(clamp).lanes(); ++lane) {
    ordered =
        module.FloatOf(module.Element(low, lane)) <= module.FloatOf(module.Element(high, lane));
  }
  if (ordered) return;
  builder.function().Rewrite(clamp, Op::kMin, {builder.Emit(Op::kMax, {operands[0], low}), high});
}

Value MultiplyHigh(Builder& b, Value x, Value y) {
  const ir::Formula f(b);
  using enum ir::Op;
  const TypeId type = b.TypeOf(x);
  const int64_t digit_bits = b.types()[type].bits / 2;
  const Value ux = b.Convert(b.types().UnsignedLike(type), x);
  const Value uy = b.Convert(b.TypeOf(ux), y);
  const auto low = [&](Value value) {
    return f(kAnd, {value, b.Like(value, (int64_t{1} << digit_bits) - 1)});
  };
  const auto high = [&](Value value) { return f(kShr, {value, b.Like(value, digit_bits)}); };
  const Value first = f(kAdd, {f(kMul, {high(ux), low(uy)}), high(f(kMul, {low(ux), low(uy)}))});
  const Value second = f(kAdd, {f(kMul, {low(ux), high(uy)}), low(first)});
  const Value product = b.Convert(
      type, f(kAdd, {f(kAdd, {f(kMul, {high(ux), high(uy)}), high(first)}), high(second)}));
  if (b.types()[type].of_unsigned()) return product;
  // Read as unsigned, a negative factor is too large by 2 to the power of its width.
  const auto excess = [&](Value factor, Value other) {
    return f(kAnd, {f(kShr, {factor, b.Like(ux, (2 * digit_bits) - 1)}), other});
  };
  return f(kSub, {f(kSub, {product, excess(x, y)}), excess(y, x)});
}

}  // namespace refract::text
