#include "frontend/wgsl/check/assignments.h"

#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/expressions.h"
#include "frontend/wgsl/check/operators.h"

namespace refract::wgsl {
namespace {

[[noreturn]] void FailNotAVariable(Context& context, ExpressionId id, const Operand& target) {
  const Ast& ast = context.ast;
  if (context.types[target.type].is_pointer()) {
    context.Fail(target.span,
                 "a pointer cannot be assigned to; use '*' to reach what it points to");
  }
  while (ast[id].kind == ExpressionKind::kIndex || ast[id].kind == ExpressionKind::kMember) {
    id = ast[id].left;
  }
  if (ast[id].kind != ExpressionKind::kName)
    context.Fail(target.span, "only a variable can be assigned to");
  const VariableId root =
      ast[id].local ? ast[id].local : ast[context.module_scope.Get(ast[id].name)].variable;
  context.FailWithNote(
      target.span, Concat(context.Quote(ast[id].name), " is not a variable, so it cannot change"),
      ast[root].span, "it is declared here, and only a 'var' can change");
}

void RequireDistinctLanes(Context& context, const Operand& target) {
  for (uint32_t i = 0; i < target.view.size(); ++i) {
    for (uint32_t earlier = 0; earlier < i; ++earlier) {
      if (target.view[i] != target.view[earlier]) continue;
      context.Fail(target.span, "this swizzle would write the vector's component '",
                   "xyzw"[target.view[i]], "' twice");
    }
  }
}

Operand CheckTarget(Context& context, ExpressionId id) {
  const Operand target = CheckExpression(context, id);
  if (!target.is_reference) FailNotAVariable(context, id, target);
  const ir::Type pointer = context.types[target.type];
  if (pointer.access == ir::Access::kRead) {
    const Variable& root = context.ast[target.root];
    context.FailWithNote(target.span, Concat(context.Quote(root.name), " is read-only"), root.span,
                         pointer.space == ir::Space::kStorage
                             ? "it is declared here; writing needs 'storage, read_write'"
                             : "it is declared here");
  }
  if (!context.rules[pointer.element].constructible) {
    context.Fail(target.span, "a variable of type ", context.Quote(pointer.element),
                 " cannot be assigned",
                 context.types[pointer.element].kind == ir::TypeKind::kAtomic
                     ? " directly; use 'atomicStore'"
                     : " as a whole");
  }
  RequireDistinctLanes(context, target);
  return target;
}

}  // namespace

void CheckAssignment(Context& context, const Statement& statement) {
  const Operand target = CheckTarget(context, statement.target);
  const Span span = Join(statement.span, context.ast[statement.value].span);
  Operand value;
  if (statement.op == TokenKind::kAssign) {
    value = CheckValue(context, statement.value);
  } else {
    const Operand old = Load(context, target);
    value = ApplyBinary(context, statement.op, old, CheckValue(context, statement.value), span);
  }
  Store(context, target, Convert(context, value, StoreType(context, target), "the assigned value"),
        span);
}

void CheckIncrement(Context& context, const Statement& statement) {
  const Operand target = CheckTarget(context, statement.target);
  const Operand old = Load(context, target);
  if (!IsIntegerScalar(old.type) && !Is64BitInteger(old.type)) {
    context.Fail(kTypeMismatch, target.span, "'", Spelling(statement.op),
                 "' works on 'i32' and 'u32', not ", context.Quote(old.type));
  }
  const ir::Op op = statement.op == TokenKind::kPlusPlus ? ir::Op::kAdd : ir::Op::kSub;
  const Value one = context.module.Integer(old.type, 1);
  Store(context, target, {old.type, context.Emit(op, old.type, {old.value, one}, target.span)},
        target.span);
}

void CheckPhonyAssignment(Context& context, const Statement& statement) {
  const Operand operand = CheckValue(context, statement.value);
  if (context.types.IsBindingArray(operand.type)) {
    context.Fail(operand.span, "'_' can take an element of a 'binding_array', but not all of it");
  }
  // Even in `_ = e`, a resource counts as used, and an override-expression must be evaluated.
  if (operand.value.global() || context.module.IsSymbolic(operand.value)) {
    context.Emit(ir::Op::kLet, operand.type, {operand.value}, operand.span);
  }
}

}  // namespace refract::wgsl
