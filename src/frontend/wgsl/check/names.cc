#include "frontend/wgsl/check/names.h"

#include <array>
#include <vector>

#include "frontend/wgsl/check/debug_builtins.h"
#include "frontend/wgsl/suggestion.h"

namespace refract::wgsl {
namespace {

// In the order of VariableKind.
constexpr auto kVariableKinds = std::to_array<std::string_view>(
    {"a constant", "an override", "a value", "a variable", "a parameter", "a member"});

std::string_view Describe(const Variable& variable) {
  return kVariableKinds[static_cast<size_t>(variable.kind)];
}

std::string_view Describe(const Ast& ast, const Declaration& declaration) {
  if (declaration.variable) return Describe(ast[declaration.variable]);
  return declaration.kind == DeclarationKind::kFunction ? "a function" : "a type";
}

std::string_view Describe(const Predeclared& meaning) {
  switch (meaning.kind) {
    case Predeclared::Kind::kSpace:
      return "an address space";
    case Predeclared::Kind::kAccess:
      return "an access mode";
    case Predeclared::Kind::kFormat:
      return "a texel format";
    case Predeclared::Kind::kMajorness:
      return "a matrix's layout";
    case Predeclared::Kind::kFunction:
      return "a builtin function";
    default:
      return "a type";
  }
}

std::string SuggestName(Context& context, const Expression& name) {
  if (const std::string_view own = WgslNameFor(context.module.names[name.name]); !own.empty()) {
    return Concat("; WGSL calls it '", own, "'");
  }
  if (IsDebugBuiltin(context.module.names[name.name])) {
    return "; Refract has it after 'enable refract_debug;'";
  }
  const Ast& ast = context.ast;
  std::vector<std::string_view> candidates;
  for (uint32_t i = 0; i < ast.variables.size(); ++i) {
    const Variable& variable = ast[VariableId(i)];
    const bool is_earlier_local = variable.kind != VariableKind::kMember &&
                                  variable.span.begin > ast[context.current].span.begin &&
                                  variable.span.begin < name.span.begin;
    if (is_earlier_local) candidates.push_back(context.module.names[variable.name]);
  }
  for (uint32_t i = 0; i < ast.declarations.size(); ++i) {
    candidates.push_back(context.module.names[ast[DeclarationId(i)].name]);
    if (candidates.back() == context.module.names[name.name]) {
      return "; another module declares it, but this one does not import it";
    }
  }
  for (const std::string_view other : PredeclaredNames()) candidates.push_back(other);
  return DidYouMean(context.module.names[name.name], candidates);
}

}  // namespace

DeclarationId FindDeclaration(Context& context, const Expression& name) {
  const DeclarationId id = name.local ? DeclarationId() : context.module_scope.Get(name.name);
  if (id && !context.symbols[id].is_valid) throw CheckError();
  return id;
}

Operand CheckName(Context& context, const Expression& name) {
  const DeclarationId declaration = FindDeclaration(context, name);
  const VariableId id = declaration ? context.ast[declaration].variable : name.local;
  if (!id) FailName(context, name, "a value");
  RequireNoTemplateList(context, name);
  const Named& named = context.variables[id];
  if (!named.operand.type) throw CheckError();
  if (named.skipped_by) {
    context.FailWithNote(
        named.skipped_by,
        Concat("this 'continue' skips the declaration of ", context.Quote(name.name)), name.span,
        "the 'continuing' block uses it here");
  }
  Operand operand = named.operand;
  operand.span = name.span;
  if (declaration && context.ast[id].kind == VariableKind::kConst) {
    context.pending_constants.push_back({name.span, name.name, operand.value});
  }
  return operand;
}

void FailName(Context& context, const Expression& name, std::string_view wanted) {
  const auto instead = [&](std::string_view kind) {
    return Concat(context.Quote(name.name), " is ", kind, ", not ", wanted);
  };
  const Ast& ast = context.ast;
  if (name.local) {
    context.FailWithNote(name.span, instead(Describe(ast[name.local])), ast[name.local].span,
                         "it is declared here");
  }
  if (const DeclarationId id = context.module_scope.Get(name.name)) {
    context.FailWithNote(name.span, instead(Describe(ast, ast[id])), ast[id].span,
                         "it is declared here");
  }
  const Predeclared meaning = context.PredeclaredAs(name.name);
  if (meaning.kind != Predeclared::Kind::kNone) context.Fail(name.span, instead(Describe(meaning)));
  context.Fail(kUnresolvedName, name.span, "unknown name ", context.Quote(name.name),
               SuggestName(context, name));
}

void RequireNoTemplateList(Context& context, const Expression& name) {
  if (name.arguments.count == 0) return;
  context.Fail(name.span, context.Quote(name.name), " takes no template list",
               name.local ? "; if '<' is meant to compare, put the comparison in parentheses" : "");
}

}  // namespace refract::wgsl
