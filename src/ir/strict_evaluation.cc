// WGSL's rules for constant operands. See EvaluateStrictly in folder.h.
#include <algorithm>

#include "base/budget.h"
#include "base/concat.h"
#include "base/numbers.h"
#include "ir/builder.h"
#include "ir/folder.h"
#include "ir/op_table.h"

namespace refract::ir {
namespace {

// WGSL has no f64, so that type stands for its abstract float.
std::string NameOfScalar(const Types& types, TypeId id) {
  if (types.ScalarOf(id) == kF64) return "an abstract float";
  if (types.ScalarOf(id) == kAbstractInt) return "an abstract integer";
  const Type type = types[id];
  if (type.of_floats()) return Concat("'f", type.bits, "'");
  return Concat(type.of_signed() ? "'i" : "'u", type.bits, "'");
}

class StrictEvaluation {
 public:
  StrictEvaluation(Module& module, Op op, TypeId result, Values operands,
                   std::span<const TypeId> operand_types)
      : module_(module),
        op_(op),
        result_(result),
        operands_(operands),
        operand_types_(operand_types) {}

  // Finds the errors that show even when only some operands are known, such as `x / 0`.
  std::string CheckOperands();
  // Computes the result. All operands must be known.
  Evaluated Evaluate();

 private:
  Type TypeAt(size_t index) const { return module_.types[operand_types_[index]]; }
  bool OfAbstractInts() const { return module_.types.ScalarOf(operand_types_[0]) == kAbstractInt; }
  bool Known(size_t index) const { return module_.IsKnown(operands_[index]); }
  Value Lane(size_t index, uint32_t lane) { return module_.Element(operands_[index], lane); }
  int64_t Integer(size_t index, uint32_t lane = 0) { return *module_.IntegerOf(Lane(index, lane)); }
  std::string Show(size_t index, uint32_t lane) {
    const auto real = module_.FloatOf(Lane(index, lane));
    if (real) return FormatFloat(*real, TypeAt(index).bits);
    const int64_t integer = Integer(index, lane);
    return TypeAt(index).of_signed() ? Concat(integer) : Concat(static_cast<uint64_t>(integer));
  }
  bool Holds(Op comparison, size_t left, size_t right, uint32_t lane) {
    return !module_.IsZero(
        Fold(module_, comparison, kBool, {Lane(left, lane), Lane(right, lane)}).value);
  }

  std::string CheckLane(uint32_t lane);
  std::string CheckIndex();
  std::string CheckBitField(size_t offset);
  std::string CheckInvocation(int64_t limit);
  Folded Shift(bool left);
  Folded FoldWithoutWrapping();
  std::string Describe(FoldError error);

  Module& module_;
  Op op_;
  TypeId result_;
  Values operands_;
  std::span<const TypeId> operand_types_;
};

std::string StrictEvaluation::CheckOperands() {
  switch (op_) {
    case Op::kAccess:
    case Op::kExtract:
      return CheckIndex();
    case Op::kExtractBits:
      return CheckBitField(1);
    case Op::kInsertBits:
      return CheckBitField(2);
    case Op::kQuadBroadcast:
      return CheckInvocation(4);
    case Op::kSubgroupBroadcast:
    case Op::kSubgroupShuffle:
    case Op::kSubgroupShuffleXor:
    case Op::kSubgroupShuffleUp:
    case Op::kSubgroupShuffleDown:
      return CheckInvocation(128);
    default:
      break;
  }
  if (operands_.size() < 2 || !Known(1)) return {};
  for (uint32_t lane = 0; lane < TypeAt(1).lanes(); ++lane) {
    if (std::string error = CheckLane(lane); !error.empty()) return error;
  }
  return {};
}

// Checks one lane. Operand 1 must be known.
std::string StrictEvaluation::CheckLane(uint32_t lane) {
  const Type type = TypeAt(0);
  switch (op_) {
    case Op::kDiv:
    case Op::kRem:
    case Op::kDivTotal:
    case Op::kRemTotal:
      return type.of_integers() && Integer(1, lane) == 0 ? "integer division by zero" : "";
    case Op::kShl:
    case Op::kShr:
    case Op::kShlMasked:
    case Op::kShrMasked:
      if (OfAbstractInts() || Integer(1, lane) < type.bits) return {};
      return Concat("the shift count ", Show(1, lane), " is not less than the ", type.bits,
                    " bits of ", NameOfScalar(module_.types, operand_types_[0]));
    case Op::kClamp:
      if (!Known(2) || !Holds(Op::kGt, 1, 2, lane)) return {};
      return Concat("the low bound of 'clamp', ", Show(1, lane), ", is above the high bound, ",
                    Show(2, lane));
    case Op::kSmoothStep:
      if (!Known(0) || !Holds(Op::kEq, 0, 1, lane)) return {};
      return Concat("both edges of 'smoothstep' are ", Show(0, lane));
    case Op::kLdexp: {
      const int64_t limit = int64_t{1} << (type.bits - FloatPrecision(type.bits) - 1);
      if (Integer(1, lane) <= limit) return {};
      return Concat("the exponent of 'ldexp', ", Show(1, lane), ", is above ", limit);
    }
    default:
      return {};
  }
}

std::string StrictEvaluation::CheckIndex() {
  if (!Known(1)) return {};
  const Type type = TypeAt(0);
  const int64_t index = Integer(1);
  if (index < 0) return Concat("the index ", index, " is negative");
  if (type.is_runtime_array() || type.override_count || index < type.count) return {};
  return Concat("the index ", index, " is out of range: the last element is ", type.count - 1);
}

std::string StrictEvaluation::CheckBitField(size_t offset) {
  if (!Known(offset) || !Known(offset + 1) || Integer(offset) + Integer(offset + 1) <= 32)
    return {};
  return Concat("the offset ", Show(offset, 0), " and the count ", Show(offset + 1, 0), " of '",
                Info(op_).wgsl, "' add up to more than 32");
}

std::string StrictEvaluation::CheckInvocation(int64_t limit) {
  if (!Known(1) || (Integer(1) >= 0 && Integer(1) < limit)) return {};
  return Concat("the second argument of '", Info(op_).wgsl, "' must be from 0 to ", limit - 1);
}

// A left shift that loses a bit is an error. An abstract integer may be shifted by any count.
Folded StrictEvaluation::Shift(bool left) {
  const Type type = TypeAt(0);
  const TypeId scalar = module_.types.ScalarOf(result_);
  ValueList lanes;
  for (uint32_t lane = 0; lane < type.lanes(); ++lane) {
    const int64_t value = Integer(0, lane);
    const int64_t count = std::min<int64_t>(Integer(1, lane), 63);
    const auto shift_right = [&](int64_t bits) {
      return type.of_signed() ? bits >> count
                              : static_cast<int64_t>(static_cast<uint64_t>(bits) >> count);
    };
    const int64_t shifted =
        left ? static_cast<int64_t>(static_cast<uint64_t>(value) << count) : shift_right(value);
    lanes.push_back(module_.Integer(scalar, shifted));
    const bool lost = shift_right(*module_.IntegerOf(lanes.back())) != value ||
                      (value != 0 && Integer(1, lane) > count);
    if (left && lost) return {.error = FoldError::kOverflow};
  }
  return {Builder(module_).Construct(result_, lanes)};
}

// Folds by WGSL's overflow rules: concrete integers wrap in +, - and *, but overflow in a division
// or a shift is an error. Abstract integers never wrap.
Folded StrictEvaluation::FoldWithoutWrapping() {
  switch (op_) {
    case Op::kDivTotal:
      return Fold(module_, Op::kDiv, result_, operands_);
    case Op::kRemTotal:
      return Fold(module_, Op::kRem, result_, operands_);
    case Op::kShl:
    case Op::kShlMasked:
      return Shift(/*left=*/true);
    case Op::kShr:
    case Op::kShrMasked:
      return Shift(/*left=*/false);
    default:
      break;
  }
  const Folded folded = Fold(module_, op_, result_, operands_);
  if (!folded.value || operands_.empty() || !OfAbstractInts()) return folded;
  if (op_ == Op::kConvert && module_.types[result_].of_integers()) {
    for (uint32_t lane = 0; lane < TypeAt(0).lanes(); ++lane) {
      const int64_t value = Integer(0, lane);
      if (module_.IntegerOf(module_.Element(folded.value, lane)) != value ||
          (value < 0 && module_.types[result_].of_unsigned())) {
        return {.error = FoldError::kOverflow};
      }
    }
  }
  if (op_ == Op::kDot) {
    Builder checked(module_);
    const Value products = checked.Emit(Op::kMulNoWrap, operands_);
    Value total = module_.Zero(result_);
    for (uint32_t lane = 0; lane < TypeAt(0).count; ++lane) {
      total = checked.Emit(Op::kAddNoWrap, {total, checked.Extract(products, lane)});
    }
    if (checked.fold_error() != FoldError::kNone) return {.error = checked.fold_error()};
  }
  return folded;
}

std::string StrictEvaluation::Describe(FoldError error) {
  const std::string target = NameOfScalar(module_.types, result_);
  if (op_ == Op::kConvert) {
    return Concat(TypeAt(0).is_scalar() ? Concat("the value ", Show(0, 0)) : "a component",
                  " cannot be represented as ", target);
  }
  const std::string_view builtin = Info(op_).wgsl;
  const std::string subject =
      builtin.empty() ? "the result" : Concat("the result of '", builtin, "'");
  if (error == FoldError::kNotFinite) return Concat(subject, " is infinite or not a number");
  return Concat(subject, " cannot be represented as ", target);
}

Evaluated StrictEvaluation::Evaluate() {
  const Folded folded = FoldWithoutWrapping();
  if (folded.value || folded.error == FoldError::kNotFoldable) return {folded.value};
  return {.error = Describe(folded.error)};
}

}  // namespace

Evaluated EvaluateStrictly(Module& module, Op op, TypeId result, Values operands,
                           std::span<const TypeId> operand_types, Span span) {
  if ((op == Op::kAndThen || op == Op::kOrElse) && module.IsKnown(operands[0])) {
    const Value chosen = operands[module.IsZero(operands[0]) == (op == Op::kAndThen) ? 0 : 1];
    return {chosen.constant() ? chosen : Value()};
  }
  StrictEvaluation evaluation(module, op, result, operands, operand_types);
  if (std::string error = evaluation.CheckOperands(); !error.empty())
    return {.error = std::move(error)};
  if (!IsFoldable(op) || !std::ranges::all_of(operands, [](Value value) {
        return static_cast<bool>(value.constant());
      })) {
    return {};
  }
  if (std::ranges::any_of(operands, [&](Value value) { return module.IsSymbolic(value); })) {
    return {module.Expression(op, result, operands, span)};
  }
  RequireWithin(module.constants.size(), wgsl_limits::kMaxConstants,
                "the constants and the steps of their evaluation have more values", span);
  return evaluation.Evaluate();
}

}  // namespace refract::ir
