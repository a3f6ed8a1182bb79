#include "frontend/spirv/constants.h"

#include <cmath>

#include "base/numbers.h"
#include "frontend/spirv/translator.h"
#include "ir/text/text.h"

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

std::string OverrideName(const Decorations& decorations, Word id) {
  return decorations.name.empty() ? Concat("constant_", id) : decorations.name;
}

// Constants may share a SpecId, as a workgroup's size often does with a named constant. The name of
// any of them then sets them all.
std::map<Word, double> FindSpecializations(const Context& context) {
  std::multimap<std::string, Word> ids;
  for (const Instruction& inst : context.listing.declarations()) {
    const Decorations& decorations = context.annotations.Of(inst.result);
    if (const std::optional<Word> id = decorations.specialization_id) {
      ids.emplace(OverrideName(decorations, *id), *id);
      ids.emplace(Concat(*id), *id);
    }
  }
  std::map<Word, double> values;
  for (const OverrideValue& given : context.options.overrides) {
    for (auto [named, end] = ids.equal_range(given.name); named != end; ++named) {
      values[named->second] = given.value;
    }
  }
  return values;
}

Value Specialize(Context& context, const Instruction& inst, Value value) {
  const Decorations& decorations = context.annotations.Of(inst.result);
  const std::optional<Word> id = decorations.specialization_id;
  if (!id) return value;
  if (!context.specializations) context.specializations = FindSpecializations(context);
  const std::string name = OverrideName(decorations, *id);
  ir::Module& module = context.module;
  const TypeId type = module.TypeOf(value);
  module.overrides.push_back({context.NameFor(name), inst.span, type, id, value});
  if (const auto given = context.specializations->find(*id);
      given != context.specializations->end()) {
    value =
        std::isfinite(given->second)
            ? ir::Fold(module, Op::kConvert, type, {module.Float(ir::kF64, given->second)}).value
            : Value();
    if (!value) {
      Refuse(DiagnosticCode::kInvalidOverride, inst.span, "the value ",
             FormatFloat(given->second, 64), " for override '", name,
             "' cannot be represented as '", ir::PrintType(module, type), "'");
    }
  } else if (context.options.keep_overrides) {
    Refuse(inst.span, Concat("a specialization constant of a SPIR-V source cannot be kept; give '",
                             name, "' a value"));
  }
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
