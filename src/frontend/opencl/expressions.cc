#include <clang/AST/ASTContext.h>

#include "base/concat.h"
#include "frontend/opencl/emit/operators.h"
#include "frontend/opencl/function_lowering.h"
#include "frontend/opencl/syntax_walk.h"

namespace refract::opencl {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::cast;
using llvm::dyn_cast;

Op OpFor(clang::BinaryOperatorKind kind) {
  static constexpr auto kOps = std::to_array<std::pair<clang::BinaryOperatorKind, Op>>({
      {clang::BO_Add, Op::kAdd},
      {clang::BO_Sub, Op::kSub},
      {clang::BO_Mul, Op::kMul},
      {clang::BO_Div, Op::kDiv},
      {clang::BO_Rem, Op::kRem},
      {clang::BO_Shl, Op::kShl},
      {clang::BO_Shr, Op::kShr},
      {clang::BO_And, Op::kAnd},
      {clang::BO_Or, Op::kOr},
      {clang::BO_Xor, Op::kXor},
      {clang::BO_EQ, Op::kEq},
      {clang::BO_NE, Op::kNe},
      {clang::BO_LT, Op::kLt},
      {clang::BO_LE, Op::kLe},
      {clang::BO_GT, Op::kGt},
      {clang::BO_GE, Op::kGe},
  });
  for (const auto& [candidate, op] : kOps) {
    if (candidate == kind) return op;
  }
  InternalError("unknown binary operator");
}

}  // namespace

Value FunctionLowering::ValueOf(const Expr& expr) {
  const Expr& bare = *expr.IgnoreParens();
  const Visit visit(*this, bare);
  return Compute(bare);
}

Value FunctionLowering::Compute(const Expr& expr) {
  switch (expr.getStmtClass()) {
    case Stmt::ImplicitCastExprClass:
    case Stmt::CStyleCastExprClass:
      return Conversion(cast<clang::CastExpr>(expr));
    case Stmt::UnaryOperatorClass:
      return Unary(cast<clang::UnaryOperator>(expr));
    case Stmt::BinaryOperatorClass:
      return BinaryOperation(cast<clang::BinaryOperator>(expr));
    case Stmt::CompoundAssignOperatorClass:
      return CompoundAssignment(cast<clang::CompoundAssignOperator>(expr));
    case Stmt::ConditionalOperatorClass:
    case Stmt::BinaryConditionalOperatorClass:
      return Conditional(cast<clang::AbstractConditionalOperator>(expr));
    case Stmt::OpaqueValueExprClass:
      return opaque_values_.lookup(&cast<clang::OpaqueValueExpr>(expr));
    case Stmt::CallExprClass:
      return Call(cast<clang::CallExpr>(expr));
    case Stmt::InitListExprClass:
      return InitializerList(cast<clang::InitListExpr>(expr));
    case Stmt::DesignatedInitUpdateExprClass:
      return OverriddenValue(cast<clang::DesignatedInitUpdateExpr>(expr));
    case Stmt::StmtExprClass:
      return StatementExpression(cast<clang::StmtExpr>(expr));
    case Stmt::ConstantExprClass:
    case Stmt::ExprWithCleanupsClass:
      return ValueOf(*cast<clang::FullExpr>(expr).getSubExpr());
    case Stmt::AsTypeExprClass:
      return Reinterpret(builder_, TypeFor(expr.getType()),
                         ValueOf(*cast<clang::AsTypeExpr>(expr).getSrcExpr()));
    case Stmt::ConvertVectorExprClass:
      return Cast(builder_, TypeFor(expr.getType()),
                  ValueOf(*cast<clang::ConvertVectorExpr>(expr).getSrcExpr()));
    case Stmt::MemberExprClass:
    case Stmt::ArraySubscriptExprClass:
    case Stmt::ExtVectorElementExprClass:
    case Stmt::CompoundLiteralExprClass:
    case Stmt::MaterializeTemporaryExprClass:
      return Read(expr);
    case Stmt::DeclRefExprClass:
      if (expr.isGLValue()) return Read(expr);
      [[fallthrough]];
    default:  // Literals, enumerators, sizeof and the like.
      const Value known = program_.globals().Evaluate(expr, unit_);
      if (!known) Unsupported("this kind of expression");
      return Cast(builder_, TypeFor(expr.getType()), known);
  }
}

Value FunctionLowering::Truth(const Expr& expr) {
  const Expr& bare = *expr.IgnoreParens();
  const Visit visit(*this, bare);
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(&bare)) {
    if (binary->isLogicalOp()) return Logical(*binary);
    if (binary->isComparisonOp()) {
      const Value left = ValueOf(*binary->getLHS());
      return Binary(builder_, OpFor(binary->getOpcode()), left, ValueOf(*binary->getRHS()));
    }
  }
  const auto* unary = dyn_cast<clang::UnaryOperator>(&bare);
  if (unary != nullptr && unary->getOpcode() == clang::UO_LNot) {
    return Invert(builder_, Truth(*unary->getSubExpr()));
  }
  return IsTrue(builder_, Compute(bare));
}

void FunctionLowering::Discard(const Expr* expr) {
  // Clang does not count a jump out of a statement expression, as in `({ return; })`, as a side
  // effect.
  if (expr != nullptr &&
      (expr->HasSideEffects(unit_.context()) || Contains<clang::StmtExpr>(expr))) {
    ValueOf(*expr);
  }
}

Value FunctionLowering::Conversion(const clang::CastExpr& cast) {
  const Expr& operand = *cast.getSubExpr();
  if (cast.getCastKind() == clang::CK_LValueToRValue) return Read(operand);
  const TypeId type = TypeFor(cast.getType());
  switch (cast.getCastKind()) {
    case clang::CK_ToVoid:
      Discard(&operand);
      return {};
    case clang::CK_ArrayToPointerDecay:
      return Cast(builder_, type, FirstElement(InMemory(PlaceOf(operand)), operand.getType()));
    case clang::CK_NullToPointer:
    case clang::CK_ZeroToOCLOpaqueType:
      return module_.Zero(type);
    case clang::CK_BitCast:
      return Reinterpret(builder_, type, ValueOf(operand));
    case clang::CK_BooleanToSignedIntegral:
      return builder_.Emit(Op::kSelect,
                           {Truth(operand), module_.Integer(type, -1), module_.Zero(type)});
    case clang::CK_IntegralToBoolean:
    case clang::CK_FloatingToBoolean:
    case clang::CK_PointerToBoolean:
      return Truth(operand);
    case clang::CK_NoOp:
      if (type == ir::kVoid || module_.types[type].is_handle()) return ValueOf(operand);
      [[fallthrough]];
    case clang::CK_AtomicToNonAtomic:
    case clang::CK_NonAtomicToAtomic:
    case clang::CK_AddressSpaceConversion:
    case clang::CK_IntegralToPointer:
    case clang::CK_PointerToIntegral:
    case clang::CK_IntegralCast:
    case clang::CK_IntegralToFloating:
    case clang::CK_FloatingToIntegral:
    case clang::CK_FloatingCast:
    case clang::CK_VectorSplat:
    case clang::CK_IntToOCLSampler:
      return Cast(builder_, type, ValueOf(operand));
    default:
      Unsupported(Concat("the conversion to '", cast.getType().getAsString(), "'"));
  }
}

Value FunctionLowering::Unary(const clang::UnaryOperator& unary) {
  if (unary.isIncrementDecrementOp()) return Increment(unary);
  const Expr& operand = *unary.getSubExpr();
  switch (unary.getOpcode()) {
    case clang::UO_Plus:
      return ValueOf(operand);
    case clang::UO_Minus:
      return Negate(builder_, ValueOf(operand));
    case clang::UO_Not:
      return Invert(builder_, ValueOf(operand));
    case clang::UO_LNot:
      return FromTruth(builder_, TypeFor(unary.getType()), Truth(unary));
    case clang::UO_Deref:
      if (!unary.getType()->isVoidType()) return Read(unary);
      Discard(&operand);
      return {};
    case clang::UO_AddrOf:
      return Cast(builder_, TypeFor(unary.getType()), InMemory(PlaceOf(operand)).base);
    default:
      Unsupported("this operator");
  }
}

Value FunctionLowering::Increment(const clang::UnaryOperator& unary) {
  const Place place = InMemory(PlaceOf(*unary.getSubExpr()));
  const TypeId type = TypeFor(unary.getType());
  const ir::Type info = module_.types[type];
  const Value before = Cast(builder_, type, Load(builder_, place));
  const bool promotes = info.is_scalar() && !info.of_floats() && info.bits < 32;
  const Value sum =
      Binary(builder_, unary.isIncrementOp() ? Op::kAdd : Op::kSub,
             promotes ? Cast(builder_, ir::kI32, before) : before, module_.I32(1), float_flags_);
  const Value after = Cast(builder_, type, sum);
  Store(builder_, place, after);
  return unary.isPrefix() ? after : before;
}

Value FunctionLowering::BinaryOperation(const clang::BinaryOperator& binary) {
  const Expr& left = *binary.getLHS();
  const Expr& right = *binary.getRHS();
  if (binary.isComparisonOp() || binary.isLogicalOp()) {
    return FromTruth(builder_, TypeFor(binary.getType()), Truth(binary));
  }
  if (binary.isCommaOp()) {
    Discard(&left);
    return ValueOf(right);
  }
  if (binary.isAssignmentOp()) {
    const Value value = ValueOf(right);
    const Place place = InMemory(PlaceOf(left));
    if (!TakesNoRoom(left.getType(), unit_.context())) Store(builder_, place, value);
    return value;
  }

  const Op op = OpFor(binary.getOpcode());
  const auto signed_term = [&](Value term) {
    return op == Op::kSub ? Negate(builder_, term) : term;
  };
  if (const clang::BinaryOperator* product = FusableProduct(binary, right)) {
    const Value addend = ValueOf(left);
    const Value factor = signed_term(ValueOf(*product->getLHS()));
    return MultiplyAdd(factor, ValueOf(*product->getRHS()), addend);
  }
  if (const clang::BinaryOperator* product = FusableProduct(binary, left)) {
    const Value first = ValueOf(*product->getLHS());
    const Value second = ValueOf(*product->getRHS());
    return MultiplyAdd(first, second, signed_term(ValueOf(right)));
  }
  const Value first = ValueOf(left);
  return Binary(builder_, op, first, ValueOf(right), float_flags_);
}

// We evaluate the right side before loading the left, because a call there may change the variable.
Value FunctionLowering::CompoundAssignment(const clang::CompoundAssignOperator& assignment) {
  const Op op = OpFor(clang::BinaryOperator::getOpForCompoundAssignment(assignment.getOpcode()));
  const clang::BinaryOperator* product = FusableProduct(assignment, *assignment.getRHS());
  Value factor = product != nullptr ? ValueOf(*product->getLHS()) : Value();
  if (factor && op == Op::kSub) factor = Negate(builder_, factor);
  const Value right = ValueOf(product != nullptr ? *product->getRHS() : *assignment.getRHS());

  const Place place = InMemory(PlaceOf(*assignment.getLHS()));
  const Value left =
      Cast(builder_, TypeFor(assignment.getComputationLHSType()), Load(builder_, place));
  const Value computed =
      factor ? MultiplyAdd(factor, right, left) : Binary(builder_, op, left, right, float_flags_);
  const Value result = Cast(builder_, TypeFor(assignment.getType()), computed);
  Store(builder_, place, result);
  return result;
}

// Returns `term` if it is a product that FP_CONTRACT lets us fuse with `sum`, and otherwise null.
const clang::BinaryOperator* FunctionLowering::FusableProduct(const clang::BinaryOperator& sum,
                                                              const Expr& term) const {
  const auto* product = dyn_cast<clang::BinaryOperator>(term.IgnoreParens());
  const bool additive = sum.isAdditiveOp() || sum.getOpcode() == clang::BO_AddAssign ||
                        sum.getOpcode() == clang::BO_SubAssign;
  if (!additive || product == nullptr || product->getOpcode() != clang::BO_Mul ||
      !product->getType()->hasFloatingRepresentation() || float_flags_ != ir::Flags::kPrecise) {
    return nullptr;
  }
  return sum.isFPContractableWithinStatement(unit_.context().getLangOpts()) ? product : nullptr;
}

Value FunctionLowering::MultiplyAdd(Value left, Value right, Value addend) {
  if (module_.IsKnown(left) && module_.IsKnown(right)) {
    const Value product = Binary(builder_, Op::kMul, left, right, float_flags_);
    return Binary(builder_, Op::kAdd, addend, product, float_flags_);
  }
  const TypeId type = builder_.TypeOf(addend);
  return builder_.Emit(Op::kFma, {Cast(builder_, type, left), Cast(builder_, type, right), addend},
                       float_flags_);
}

Value FunctionLowering::Logical(const clang::BinaryOperator& binary) {
  const bool is_and = binary.getOpcode() == clang::BO_LAnd;
  const Value left = Truth(*binary.getLHS());
  const auto right = [&] { return Truth(*binary.getRHS()); };
  if (const uint32_t lanes = module_.types[TypeFor(binary.getType())].lanes(); lanes > 1) {
    const Value spread = builder_.Splat(left, lanes);
    return Binary(builder_, is_and ? Op::kAnd : Op::kOr, spread, right());
  }
  const Value decided = module_.Bool(!is_and);
  if (module_.IsKnown(left) && !gotos_) return left == decided ? decided : right();
  const auto shortcut = [&] { return decided; };
  return is_and ? builder_.IfElse(left, ir::kBool, right, shortcut)
                : builder_.IfElse(left, ir::kBool, shortcut, right);
}

Value FunctionLowering::Conditional(const clang::AbstractConditionalOperator& conditional) {
  if (const auto* elvis = dyn_cast<clang::BinaryConditionalOperator>(&conditional)) {
    const Value common = ValueOf(*elvis->getCommon());
    opaque_values_[elvis->getOpaqueValue()] = common;
  }
  const TypeId type = TypeFor(conditional.getType());
  const auto arm = [&](const Expr* expr) {
    const Value value = ValueOf(*expr);
    return type == ir::kVoid ? Value() : Cast(builder_, type, value);
  };
  const auto if_true = [&] { return arm(conditional.getTrueExpr()); };
  const auto if_false = [&] { return arm(conditional.getFalseExpr()); };

  // With a vector condition, both sides are evaluated, and the top bit of each lane chooses.
  if (conditional.getCond()->getType()->isVectorType()) {
    const Value mask = ValueOf(*conditional.getCond());
    const ir::Type lanes = builder_.TypeInfo(mask);
    const TypeId signed_type =
        module_.types.Vector(ir::Types::Scalar(ir::TypeKind::kSigned, lanes.bits), lanes.count);
    const Value chosen =
        Binary(builder_, Op::kLt, Cast(builder_, signed_type, mask), module_.Zero(signed_type));
    return builder_.Emit(Op::kSelect, {chosen, if_true(), if_false()});
  }

  const Value condition = Truth(*conditional.getCond());
  if (module_.IsKnown(condition) && !gotos_) {
    return module_.IsZero(condition) ? if_false() : if_true();
  }
  const Value chosen = builder_.IfElse(condition, type, if_true, if_false);
  return type == ir::kVoid ? Value() : chosen;
}

}  // namespace refract::opencl
