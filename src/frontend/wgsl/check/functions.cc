#include "frontend/wgsl/check/functions.h"

#include <vector>

#include "frontend/wgsl/check/attributes.h"
#include "frontend/wgsl/check/entry_points.h"
#include "frontend/wgsl/check/statements.h"
#include "frontend/wgsl/check/type_specifiers.h"
#include "frontend/wgsl/scoped_value.h"

namespace refract::wgsl {
namespace {

void CheckParameterTypes(Context& context, const Declaration& declaration) {
  context.RequireWithin(declaration.members.count, wgsl_limits::kMaxParameters,
                        "this function has more parameters", declaration.span);
  for (const VariableId id : context.ast[declaration.members]) {
    const ExpressionId specifier = context.ast[id].type;
    const TypeId type = CheckType(context, specifier);
    const ir::Type info = context.types[type];
    if (!context.rules[type].constructible && !info.is_pointer() && !info.is_handle() &&
        !context.types.IsBindingArray(type)) {
      context.Fail(context.ast[specifier].span, context.Quote(type),
                   " cannot be passed by value; pass a pointer to it");
    }
    context.variables[id].operand = {.type = type, .root = info.is_pointer() ? id : VariableId()};
  }
}

TypeId CheckResultType(Context& context, const Declaration& declaration) {
  if (!declaration.expression) {
    Forbid(context, declaration.attributes, AttributeKind::kMustUse,
           "needs a function that returns a value");
    return ir::kVoid;
  }
  const TypeId type = CheckType(context, declaration.expression);
  if (!context.rules[type].constructible) {
    context.Fail(context.ast[declaration.expression].span, "a function cannot return ",
                 context.Quote(type));
  }
  return type;
}

void DeclareParameters(Context& context, const Declaration& declaration, ir::Function& function) {
  for (const VariableId id : context.ast[declaration.members]) {
    Operand& operand = context.variables[id].operand;
    operand.value = function.AddParameter(operand.type, context.ast[id].name, context.ast[id].span);
  }
}

}  // namespace

void CheckFunction(Context& context) {
  const Declaration& declaration = context.ast[context.current];
  CheckParameterTypes(context, declaration);
  const TypeId result = CheckResultType(context, declaration);

  const ir::FunctionId id = context.module.AddFunction(ir::Function());
  context.symbols[context.current].function = id;
  ir::Function& function = context.module[id];
  function.name = declaration.name;
  function.span = declaration.span;
  // With what the passes add, most functions have no more instructions than this.
  function.Reserve(declaration.token_count / 2);

  ir::Builder builder(context.module, function);
  const ScopedValue current_builder(context.builder, &builder);
  context.Attempt([&] {
    std::vector<ir::GlobalId> outputs;
    if (StageOf(context.ast, declaration)) {
      outputs = DeclareEntryPoint(context, declaration, result);
    } else {
      function.result_type = result;
      DeclareParameters(context, declaration, function);
      ForbidEntryAttributes(context, declaration);
    }
    CheckBody(context, declaration, result, outputs);
  });
}

}  // namespace refract::wgsl
