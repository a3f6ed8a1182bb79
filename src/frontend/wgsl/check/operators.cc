#include "frontend/wgsl/check/operators.h"

#include <optional>

#include "frontend/wgsl/check/evaluation.h"

namespace refract::wgsl {
namespace {

using enum TokenKind;

// Abstract integers must not overflow, and concrete ones wrap.
Op ArithmeticOp(const Context& context, TokenKind op, TypeId scalar) {
  const bool is_abstract_int = scalar == kAbstractInt;
  const bool is_total = context.safety.guard_arithmetic && context.types[scalar].of_integers();
  switch (op) {
    case kPlus:
      return is_abstract_int ? Op::kAddNoWrap : Op::kAdd;
    case kMinus:
      return is_abstract_int ? Op::kSubNoWrap : Op::kSub;
    case kStar:
      return is_abstract_int ? Op::kMulNoWrap : Op::kMul;
    case kSlash:
      return is_total ? Op::kDivTotal : Op::kDiv;
    default:
      return is_total ? Op::kRemTotal : Op::kRem;
  }
}

Op ComparisonOp(TokenKind op) {
  if (op == kEqual) return Op::kEq;
  if (op == kNotEqual) return Op::kNe;
  if (op == kLess) return Op::kLt;
  if (op == kLessEqual) return Op::kLe;
  return op == kGreater ? Op::kGt : Op::kGe;
}

std::string_view WhatItTakes(TokenKind op) {
  if (IsShift(op)) return "an integer and a u32, or vectors of them with as many components";
  if (op == kXor) return "two integers, or vectors of them, of the same type";
  if (IsBitwise(op)) return "two integers or bools, or vectors of them, of the same type";
  if (op == kEqual || op == kNotEqual) return "two scalars or vectors of the same type";
  if (IsComparison(op)) return "two numbers, or vectors of them, of the same type";
  if (op == kStar)
    return "numbers, vectors or matrices of one scalar type, whose sizes fit together";
  if (op == kPlus || op == kMinus)
    return "numbers or vectors of one scalar type, or two like matrices";
  return "numbers or vectors of one scalar type";
}

bool IsScalarOrVector(const ir::Type& type) { return type.is_scalar() || type.is_vector(); }

std::optional<Operand> TryShift(Context& context, TokenKind op, Operand left, Operand right,
                                Span span) {
  const ir::Type shifted = context.types[left.type];
  if (!shifted.of_integers()) return std::nullopt;
  const TypeId count = context.types.Vector(ir::kU32, shifted.lanes());
  if (!context.rules.Converts(right.type, count)) return std::nullopt;
  right = Cast(context, right, count);
  if (!IsConstant(context, right)) left = Concretize(context, left);
  const Op masked = op == kShiftLeft ? Op::kShlMasked : Op::kShrMasked;
  const Op plain = op == kShiftLeft ? Op::kShl : Op::kShr;
  return Apply(context, context.safety.guard_arithmetic ? masked : plain, left.type, {left, right},
               span);
}

// The operands have the same scalar type, and at least one of them is a matrix.
std::optional<Operand> TryMatrixOperator(Context& context, TokenKind op, const Operand& left,
                                         const Operand& right, Span span) {
  ir::Types& types = context.types;
  const auto apply = [&](Op matrix_op, TypeId result) {
    return Apply(context, matrix_op, result, {left, right}, span);
  };
  if ((op == kPlus || op == kMinus) && left.type == right.type) {
    return apply(op == kPlus ? Op::kMatrixAdd : Op::kMatrixSub, left.type);
  }
  if (op != kStar) return std::nullopt;
  const ir::Type a = types[left.type];
  const ir::Type b = types[right.type];
  if (a.is_scalar()) return Apply(context, Op::kMatrixScale, right.type, {right, left}, span);
  if (b.is_scalar()) return apply(Op::kMatrixScale, left.type);
  if (a.count != (b.is_matrix() ? types[b.element].count : b.count)) return std::nullopt;
  if (a.is_vector()) return apply(Op::kVectorTimesMatrix, types.Vector(a.element, b.count));
  if (b.is_vector()) return apply(Op::kMatrixTimesVector, a.element);
  return apply(Op::kMatrixTimesMatrix,
               types.Matrix(types.ScalarOf(left.type), b.count, types[a.element].count));
}

std::optional<Operand> TryBinary(Context& context, TokenKind op, Operand left, Operand right,
                                 Span span) {
  if (IsShift(op)) return TryShift(context, op, left, right, span);
  ir::Types& types = context.types;
  const ir::Type a = types[left.type];
  const ir::Type b = types[right.type];
  if (!(IsScalarOrVector(a) || a.is_matrix()) || !(IsScalarOrVector(b) || b.is_matrix())) {
    return std::nullopt;
  }
  const TypeId scalar = CommonScalar(context.rules[left.type].leaf, context.rules[right.type].leaf);
  if (!scalar) return std::nullopt;
  if (!IsRuntime(left)) left = Cast(context, left, types.WithScalar(left.type, scalar));
  if (!IsRuntime(right)) right = Cast(context, right, types.WithScalar(right.type, scalar));
  if (a.is_matrix() || b.is_matrix()) return TryMatrixOperator(context, op, left, right, span);

  const bool of_bools = scalar == ir::kBool;
  if (IsComparison(op)) {
    if (left.type != right.type || (of_bools && op != kEqual && op != kNotEqual))
      return std::nullopt;
    return Apply(context, ComparisonOp(op), types.Vector(ir::kBool, a.lanes()), {left, right},
                 span);
  }
  if (IsBitwise(op)) {
    if (left.type != right.type || !(of_bools ? op != kXor : types[scalar].of_integers())) {
      return std::nullopt;
    }
    const Op bitwise = op == kAnd ? Op::kAnd : op == kOr ? Op::kOr : Op::kXor;
    return Apply(context, bitwise, left.type, {left, right}, span);
  }
  if (of_bools) return std::nullopt;
  if (a.is_scalar()) {
    left = Splat(context, left, b.lanes());
  } else if (b.is_scalar()) {
    right = Splat(context, right, a.lanes());
  }
  if (left.type != right.type) return std::nullopt;
  return Apply(context, ArithmeticOp(context, op, scalar), left.type, {left, right}, span);
}

}  // namespace

Operand ApplyUnary(Context& context, TokenKind op, const Operand& operand, Span span) {
  const ir::Type type = context.types[operand.type];
  const bool suits = op == kBang    ? type.of_bools()
                     : op == kTilde ? type.of_integers()
                                    : type.of_signed() || type.of_floats();
  if (!suits || !IsScalarOrVector(type)) {
    const std::string_view wanted = op == kBang    ? "a bool"
                                    : op == kTilde ? "an integer"
                                                   : "a signed number";
    context.Fail(kTypeMismatch, span, "'", Spelling(op), "' takes ", wanted,
                 " or a vector of them, not ", context.Quote(operand.type));
  }

  return Apply(context, op == kMinus ? Op::kNeg : Op::kNot, operand.type, {operand}, span);
}

Operand ApplyBinary(Context& context, TokenKind op, Operand left, Operand right, Span span) {
  if (const std::optional<Operand> result = TryBinary(context, op, left, right, span))
    return *result;
  context.FailWithNote(span,
                       Concat("'", Spelling(op), "' cannot be applied to ",
                              context.Quote(left.type), " and ", context.Quote(right.type)),
                       {}, Concat("'", Spelling(op), "' takes ", WhatItTakes(op)), kTypeMismatch);
}

}  // namespace refract::wgsl
