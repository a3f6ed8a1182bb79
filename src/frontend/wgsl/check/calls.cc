#include "frontend/wgsl/check/calls.h"

#include "frontend/wgsl/buffer_views.h"
#include "frontend/wgsl/check/buffer_builtins.h"
#include "frontend/wgsl/check/constructors.h"
#include "frontend/wgsl/check/entry_points.h"
#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/expressions.h"
#include "frontend/wgsl/check/names.h"
#include "frontend/wgsl/check/type_specifiers.h"
#include "ir/op_table.h"
#include "ir/subgroup_matrix.h"

namespace refract::wgsl {
namespace {

Operand CallFunction(Context& context, DeclarationId id, const Call& call) {
  const Declaration& declaration = context.ast[id];
  if (StageOf(context.ast, declaration)) {
    context.Fail(call.span, "'", call.name, "' is an entry point, so it cannot be called");
  }
  const std::span<const VariableId> parameters = context.ast[declaration.members];
  if (call.arguments.size() != parameters.size()) {
    context.FailWithNote(call.span,
                         Concat("'", call.name, "' takes ", parameters.size(),
                                parameters.size() == 1 ? " argument" : " arguments", ", not ",
                                call.arguments.size()),
                         declaration.span, "it is declared here", kTypeMismatch);
  }
  const ir::FunctionId function = context.symbols[id].function;
  ir::ValueList operands = {function};
  for (size_t i = 0; i < parameters.size(); ++i) {
    Operand& argument = call.arguments[i];
    const TypeId type = context.variables[parameters[i]].operand.type;
    const bool converts = context.rules.Converts(argument.type, type);
    if (!converts && !NarrowsBuffer(context, argument.type, type)) {
      const Variable& parameter = context.ast[parameters[i]];
      context.FailWithNote(
          argument.span,
          Concat("'", call.name, "' takes ", context.Quote(type), " for ",
                 context.Quote(parameter.name), ", not ", context.Quote(argument.type)),
          parameter.span, "the parameter is declared here", kTypeMismatch);
    }
    if (const ViewedBytes bytes = context.variables[parameters[i]].viewed_bytes; bytes.known != 0) {
      RequireBufferSize(context, argument, bytes, argument.span);
    }
    operands.push_back(converts ? Cast(context, argument, type).value
                                : context.Emit(kViewOp, type, {argument.value}, argument.span));
  }
  context.aliasing.NoteCall(context.current, id, call.arguments);
  const TypeId result = context.module[function].result_type;
  return {result, context.Emit(ir::Op::kCall, result, operands, call.span), call.span};
}

bool TakesTemplateList(const Builtin& builtin) {
  return builtin.op == ir::Op::kBitcast || builtin.op == kViewOp ||
         ir::kSubgroupMatrixOps.Has(builtin.op);
}

bool TakesPointerAt(Context& context, const Expression& callee, size_t position) {
  if (const DeclarationId declaration = FindDeclaration(context, callee)) {
    if (!context.symbols[declaration].function) return false;
    const std::span<const VariableId> parameters = context.ast[context.ast[declaration].members];
    return position < parameters.size() &&
           context.types[context.variables[parameters[position]].operand.type].is_pointer();
  }
  if (position != 0) return false;
  const ir::Op op = context.PredeclaredAs(callee.name).builtin.op;
  return ir::kAtomicOps.Has(op) || op == ir::Op::kArrayLength || op == ir::Op::kLoad ||
         op == kViewOp || ir::kMatrixTransfers.Has(op);
}

// Building the message here keeps its temporaries out of the frames that recurse.
[[noreturn, gnu::noinline]] void FailForLackOfAddress(Context& context, Name callee,
                                                      Span argument) {
  context.Fail(kTypeMismatch, argument, context.Quote(callee), " takes a pointer here; write '&",
               context.Text(argument), "'");
}

Operand CheckArgument(Context& context, const Expression& call, size_t position) {
  const Expression& callee = context.ast[call.left];
  const Operand argument = CheckExpression(context, context.ast[call.arguments][position]);
  if (argument.is_reference && TakesPointerAt(context, callee, position) && !argument.is_lane &&
      argument.view.empty() && context.types[argument.type].space != ir::Space::kHandle) {
    FailForLackOfAddress(context, callee.name, argument.span);
  }
  return Load(context, argument);
}

bool InfersItsScalar(const Predeclared& meaning, const Expression& name) {
  using enum Predeclared::Kind;
  return (meaning.kind == kVector || meaning.kind == kMatrix || meaning.kind == kArray) &&
         !meaning.scalar && name.arguments.count == 0;
}

}  // namespace

Operand CheckCall(Context& context, const Expression& expression, bool is_statement) {
  const Expression& name = context.ast[expression.left];
  const DeclarationId declaration = FindDeclaration(context, name);
  const Predeclared meaning =
      context.IsDeclared(name) ? Predeclared() : context.PredeclaredAs(name.name);
  const bool is_function = declaration && context.symbols[declaration].function;
  const bool is_type =
      declaration ? static_cast<bool>(context.symbols[declaration].type) : meaning.is_type();
  if (!is_function && !is_type && !meaning.builtin.check) FailName(context, name, "a function");
  if (!is_type && !TakesTemplateList(meaning.builtin)) RequireNoTemplateList(context, name);

  OperandList arguments;
  arguments.reserve(expression.arguments.count);
  for (size_t position = 0; position < expression.arguments.count; ++position) {
    arguments.push_back(CheckArgument(context, expression, position));
  }
  const Call call = {context.module.names[name.name],
                     expression.span,
                     name.arguments,
                     arguments,
                     meaning.builtin.op,
                     meaning.builtin.variant};

  Operand result;
  bool must_use = true;
  if (is_function) {
    result = CallFunction(context, declaration, call);
    must_use = context.ast.Find(context.ast[declaration].attributes, AttributeKind::kMustUse);
  } else if (!is_type) {
    result = meaning.builtin.check(context, call);
    must_use = result.type != ir::kVoid && !ir::kAtomicOps.Has(call.op);
  } else if (InfersItsScalar(meaning, name)) {
    result = ConstructInferred(context, meaning, call);
  } else {
    result = Construct(context, CheckType(context, expression.left), call);
  }
  if (is_statement && must_use) {
    context.Fail(call.span, "the result of '", call.name,
                 "' must be used; write '_ = ' to ignore it");
  }
  result.span = call.span;
  return result;
}

std::string DescribeCall(const Context& context, const Call& call) {
  std::string text = Concat(call.name, '(');
  for (const Operand& argument : call.arguments) {
    if (&argument != call.arguments.data()) text += ", ";
    text += context.rules.Spell(argument.type);
  }
  return text + ')';
}

}  // namespace refract::wgsl
