// The part of the dialect that prints kept overrides, as Metal's function constants.

#include "backend/msl/dialect.h"
#include "base/concat.h"

namespace refract::msl {
namespace {

constexpr uint32_t kLastFunctionConstant = 65535;

}  // namespace

// Overrides that share an id are one function constant.
void Dialect::NameFunctionConstants() {
  for (const ir::Override& kept : module().overrides) {
    if (kept.id && !function_constants_.contains(*kept.id))
      function_constants_[*kept.id] = context_.scope.Claim(kept.name, "option");
  }
}

// A function constant has no default, so each read supplies the override's.
bool Dialect::PrintConstant(ir::Value constant, text::Precedence context) {
  if (const ir::Type type = TypeInfo(constant); type.is_subgroup_matrix()) {
    PrintFilledMatrix(TypeOf(constant), module().Zero(type.element));
    return true;
  }
  if (!module().IsSymbolic(constant)) return false;
  const ir::Constant record = module().constants[constant.constant()];
  REFRACT_CHECK(record.kind == ir::ConstantKind::kOverride);
  const ir::Override& kept = module().overrides[record.bits];
  if (kept.id.value() > kLastFunctionConstant) {
    Refuse(DiagnosticCode::kLimit, kept.span, "Metal has only ", kLastFunctionConstant + 1,
           " function constants");
  }
  const std::string_view name = function_constants_.at(*kept.id);
  if (context_.types.IsNew(name)) {
    Append(context_.variables, "constant ", NameOf(kept.type), ' ', name, " [[function_constant(",
           *kept.id, ")]];\n\n");
  }
  if (!kept.initializer) {
    Put(name);
    return true;
  }
  const Parentheses parentheses(*this, context, text::Precedence::kConditional);
  Put("is_function_constant_defined(", name, ") ? ", name, " : ", kept.initializer);
  return true;
}

}  // namespace refract::msl
