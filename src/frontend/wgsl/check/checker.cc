#include "frontend/wgsl/check/checker.h"

#include "frontend/wgsl/check/context.h"
#include "frontend/wgsl/check/declaration_order.h"
#include "frontend/wgsl/check/functions.h"
#include "frontend/wgsl/check/static_access.h"
#include "frontend/wgsl/check/structs.h"
#include "frontend/wgsl/check/type_specifiers.h"
#include "frontend/wgsl/check/variables.h"
#include "ir/properties.h"

namespace refract::wgsl {
namespace {

void CheckDeclaration(Context& context) {
  const Declaration& declaration = context.ast[context.current];
  Symbol& symbol = context.symbols[context.current];
  switch (declaration.kind) {
    case DeclarationKind::kVariable:
      CheckVariable(context, declaration.variable);
      break;
    case DeclarationKind::kAlias:
      symbol.type = CheckType(context, declaration.expression);
      break;
    case DeclarationKind::kStruct:
      symbol.type = CheckStruct(context, declaration);
      break;
    case DeclarationKind::kFunction:
      CheckFunction(context);
      break;
    case DeclarationKind::kAssert:
      CheckAssertion(context, declaration.expression);
      break;
  }
  symbol.is_valid = true;
}

}  // namespace

void CheckModule(const Ast& ast, const Safety& safety, ir::Module& module,
                 Diagnostics& diagnostics) {
  module.properties = ir::kShaderProperties;
  Context context(ast, safety, module, diagnostics);
  ir::Function scratch;
  ir::Builder scratch_builder(module, scratch);
  context.builder = &scratch_builder;

  const uint32_t earlier_errors = diagnostics.error_count();
  const std::vector<DeclarationId> order = OrderDeclarations(context);
  if (diagnostics.error_count() != earlier_errors) return;
  for (const DeclarationId id : order) {
    context.current = id;
    context.Attempt([&] { CheckDeclaration(context); });
  }
  context.aliasing.Finish(order);
  CheckStaticAccess(context, order);
}

}  // namespace refract::wgsl
