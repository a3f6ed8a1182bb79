#include "frontend/wgsl/check/expressions.h"

#include <utility>

#include "base/work.h"
#include "frontend/wgsl/check/access.h"
#include "frontend/wgsl/check/calls.h"
#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/literals.h"
#include "frontend/wgsl/check/names.h"
#include "frontend/wgsl/check/operators.h"
#include "frontend/wgsl/scoped_value.h"

namespace refract::wgsl {
namespace {

Operand CheckUnary(Context& context, const Expression& unary) {
  const Operand operand = CheckExpression(context, unary.left);
  if (unary.token == TokenKind::kAnd) return AddressOf(context, operand, unary.span);
  if (unary.token == TokenKind::kStar) return Dereference(context, operand, unary.span);
  return ApplyUnary(context, unary.token, Load(context, operand), unary.span);
}

Operand CheckShortCircuit(Context& context, const Expression& binary) {
  const bool is_or = binary.token == TokenKind::kOrOr;
  const std::string_view role = is_or ? "an operand of '||'" : "an operand of '&&'";
  const Operand left = Convert(context, CheckValue(context, binary.left), ir::kBool, role);
  const Value settled = context.module.Bool(is_or);  // The result if the right side is skipped.

  // We emit an `if` now, and remove it below if both sides turn out to be constant.
  ir::Builder& builder = *context.builder;
  builder.SetSpan(binary.span);
  const ir::InstId branch = builder.If(left.value, ir::kBool);
  ir::BlockId evaluates = builder.function().first_block(branch);
  ir::BlockId skips = builder.function().second_block(branch);
  if (is_or) std::swap(evaluates, skips);

  Operand right;
  builder.Within(evaluates, [&] {
    const ScopedValue evaluating(context.evaluating, context.evaluating && left.value != settled);
    right = Convert(context, CheckValue(context, binary.right), ir::kBool, role);
    context.Emit(Op::kYield, ir::kVoid, {right.value}, right.span);
  });

  if (!IsRuntime(left) && !IsRuntime(right)) {
    builder.function().Remove(branch);
    return Apply(context, is_or ? Op::kOrElse : Op::kAndThen, ir::kBool, {left, right},
                 binary.span);
  }
  builder.Within(skips, [&] { context.Emit(Op::kYield, ir::kVoid, {settled}, binary.span); });
  return {ir::kBool, branch, binary.span};
}

Operand CheckBinary(Context& context, const Expression& binary) {
  if (IsShortCircuit(binary.token)) return CheckShortCircuit(context, binary);
  const Operand left = CheckValue(context, binary.left);
  return ApplyBinary(context, binary.token, left, CheckValue(context, binary.right), binary.span);
}

Operand CheckCallWithResult(Context& context, const Expression& call) {
  const Operand result = CheckCall(context, call, /*is_statement=*/false);
  if (result.type == ir::kVoid) {
    context.Fail(call.span, context.Quote(context.ast[call.left].name), " returns no value");
  }
  return result;
}

}  // namespace

Operand CheckExpression(Context& context, ExpressionId id) {
  CountWork(id.index());
  const Expression& expression = context.ast[id];
  const ScopedValue depth(context.depth, context.depth + 1);
  if (context.depth > wgsl_limits::kMaxExpressionDepth) {
    context.Fail(kLimit, expression.span, "this expression nests deeper than the limit of ",
                 wgsl_limits::kMaxExpressionDepth, "; split it with 'let' or 'const'");
  }
  switch (expression.kind) {
    case ExpressionKind::kLiteral:
      return CheckLiteral(context, expression);
    case ExpressionKind::kName:
      return CheckName(context, expression);
    case ExpressionKind::kCall:
      return CheckCallWithResult(context, expression);
    case ExpressionKind::kUnary:
      return CheckUnary(context, expression);
    case ExpressionKind::kBinary:
      return CheckBinary(context, expression);
    case ExpressionKind::kIndex:
      return CheckIndex(context, expression);
    case ExpressionKind::kMember:
      return CheckMember(context, expression);
  }
  InternalError("unknown kind of expression");
}

Operand CheckValue(Context& context, ExpressionId id) {
  return Load(context, CheckExpression(context, id));
}

}  // namespace refract::wgsl
