#include "frontend/spirv/constants.h"

#include <cmath>

#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {
namespace {

Value ScalarOf(Translator& t) {
  const Instruction& inst = t.inst();
  if (inst.op != spv::OpConstant && inst.op != spv::OpSpecConstant) {
    return t.module().Bool(inst.op == spv::OpConstantTrue || inst.op == spv::OpSpecConstantTrue);
  }
  const ir::Type type = t.types()[t.result_type()];
  if (!type.is_scalar() || type.of_bools()) inst.Reject("its type is not a number");
  const uint64_t high = type.bits == 64 ? inst[1] : 0;
  return t.module().Bits(t.result_type(), (high << 32) | inst[0]);
}

// A value that does not fit is left for SubstituteOverrides to report.
Value Specialize(Context& context, const Instruction& inst, Value value) {
  const Decorations& decorations = context.annotations.Of(inst.result);
  if (!decorations.specialization_id) return value;
  const std::string id = Concat(*decorations.specialization_id);
  const std::string name = decorations.name.empty() ? "constant_" + id : decorations.name;
  ir::Module& module = context.module;
  const TypeId type = module.TypeOf(value);
  for (const OverrideValue& given : context.options.overrides) {
    if ((given.name != name && given.name != id) || !std::isfinite(given.value)) continue;
    const Value converted =
        ir::Fold(module, Op::kConvert, type, {module.Float(ir::kF64, given.value)}).value;
    if (converted) value = converted;
  }
  module.overrides.push_back(
      {context.NameFor(name), inst.span, type, decorations.specialization_id, value});
  return value;
}

Value EvaluateOperation(Context& context, Instruction inst) {
  inst.op = static_cast<spv::Op>(inst[0] & spv::OpCodeMask);
  inst.operands = inst.operands.subspan(1);
  Translator t(context);
  t.Begin(inst);
  Value value = TranslateArithmetic(t);
  if (!value) value = TranslateComposite(t);
  // The other errors are undefined results, such as x / 0, for which zero will do.
  const ir::FoldError error = t.fold_error();
  if (!value || error == ir::FoldError::kNotFoldable || error == ir::FoldError::kNotFinite) {
    inst.Unsupported("this OpSpecConstantOp of ", inst.name());
  }
  return value;
}

Value Evaluate(Translator& t) {
  switch (t.inst().op) {
    case spv::OpConstantComposite:
    case spv::OpSpecConstantComposite:
      return ConstructFromOperands(t);
    case spv::OpSpecConstantOp:
      return EvaluateOperation(t.context(), t.inst());
    case spv::OpSpecConstantTrue:
    case spv::OpSpecConstantFalse:
    case spv::OpSpecConstant:
      return Specialize(t.context(), t.inst(), ScalarOf(t));
    default:
      return ScalarOf(t);
  }
}

}  // namespace

void DeclareConstant(Context& context, const Instruction& inst) {
  Translator t(context);
  t.Begin(inst);
  const TypeId type = t.result_type();
  const Value value = context.constants[inst.index] = t.As(type, Evaluate(t));
  if (context.annotations.Of(inst.result).built_in == spv::BuiltInWorkgroupSize) {
    context.workgroup_size = t.As(t.types().Vector(ir::kU32, 3), value);
  }
}

}  // namespace refract::spirv_reader
