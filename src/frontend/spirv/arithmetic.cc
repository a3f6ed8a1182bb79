// Translates the core instructions that compute on numbers and bools.

#include <algorithm>

#include "frontend/spirv/operand_rule.h"
#include "frontend/spirv/translator.h"
#include "ir/op_table.h"

namespace refract::spirv_reader {
namespace {

using enum ir::Op;
using enum Takes;

constexpr OperandRule kRules[] = {
    {spv::OpFAdd, kAdd, kFloats},
    {spv::OpFSub, kSub, kFloats},
    {spv::OpFMul, kMul, kFloats},
    {spv::OpFDiv, kDiv, kFloats},
    {spv::OpFRem, kRem, kFloats},
    {spv::OpFNegate, kNeg, kFloats},
    {spv::OpIAdd, kAdd, kIntegers},
    {spv::OpISub, kSub, kIntegers},
    {spv::OpIMul, kMul, kIntegers},
    {spv::OpSNegate, kNeg, kSigned},
    {spv::OpSDiv, kDivTotal, kSigned},
    {spv::OpUDiv, kDivTotal, kUnsigned},
    {spv::OpSRem, kRemTotal, kSigned},
    {spv::OpUMod, kRemTotal, kUnsigned},

    {spv::OpBitwiseAnd, kAnd, kIntegers},
    {spv::OpBitwiseOr, kOr, kIntegers},
    {spv::OpBitwiseXor, kXor, kIntegers},
    {spv::OpNot, kNot, kIntegers},
    {spv::OpBitReverse, kReverseBits, kIntegers},
    {spv::OpBitCount, kCountOneBits, kIntegers},

    {spv::OpLogicalAnd, kAnd, kBools},
    {spv::OpLogicalOr, kOr, kBools},
    {spv::OpLogicalNot, kNot, kBools},
    {spv::OpLogicalEqual, kEq, kBools},
    {spv::OpLogicalNotEqual, kNe, kBools},
    {spv::OpAll, kAll, kBools},
    {spv::OpAny, kAny, kBools},

    {spv::OpIEqual, kEq, kIntegers},
    {spv::OpINotEqual, kNe, kIntegers},
    {spv::OpSLessThan, kLt, kSigned},
    {spv::OpSLessThanEqual, kLe, kSigned},
    {spv::OpSGreaterThan, kGt, kSigned},
    {spv::OpSGreaterThanEqual, kGe, kSigned},
    {spv::OpULessThan, kLt, kUnsigned},
    {spv::OpULessThanEqual, kLe, kUnsigned},
    {spv::OpUGreaterThan, kGt, kUnsigned},
    {spv::OpUGreaterThanEqual, kGe, kUnsigned},
    {spv::OpFOrdEqual, kEq, kFloats},
    {spv::OpFUnordNotEqual, kNe, kFloats},
    {spv::OpFOrdLessThan, kLt, kFloats},
    {spv::OpFOrdLessThanEqual, kLe, kFloats},
    {spv::OpFOrdGreaterThan, kGt, kFloats},
    {spv::OpFOrdGreaterThanEqual, kGe, kFloats},
    {spv::OpIsNan, kIsNan, kFloats},
    {spv::OpIsInf, kIsInf, kFloats},

    {spv::OpDot, kDot, kFloats},
    {spv::OpMatrixTimesScalar, kMatrixScale, kFloats},
    {spv::OpMatrixTimesVector, kMatrixTimesVector, kFloats},
    {spv::OpVectorTimesMatrix, kVectorTimesMatrix, kFloats},
    {spv::OpMatrixTimesMatrix, kMatrixTimesMatrix, kFloats},
    {spv::OpTranspose, kTranspose, kFloats},
    {spv::OpQuantizeToF16, kQuantizeToF16, kFloats},

    {spv::OpDPdx, kDpdx, kFloats},
    {spv::OpDPdxCoarse, kDpdxCoarse, kFloats},
    {spv::OpDPdxFine, kDpdxFine, kFloats},
    {spv::OpDPdy, kDpdy, kFloats},
    {spv::OpDPdyCoarse, kDpdyCoarse, kFloats},
    {spv::OpDPdyFine, kDpdyFine, kFloats},
    {spv::OpFwidth, kFwidth, kFloats},
    {spv::OpFwidthCoarse, kFwidthCoarse, kFloats},
    {spv::OpFwidthFine, kFwidthFine, kFloats},
};

// Each of these is true for a NaN, so it is the negation of the opposite comparison.
constexpr OperandRule kUnorderedRules[] = {
    {spv::OpFUnordLessThan, kGe, kFloats},
    {spv::OpFUnordLessThanEqual, kGt, kFloats},
    {spv::OpFUnordGreaterThan, kLe, kFloats},
    {spv::OpFUnordGreaterThanEqual, kLt, kFloats},
};

Op Guarded(const Translator& t, Op op) {
  if (t.safety().guard_arithmetic) return op;
  constexpr std::pair<Op, Op> kUnguarded[] = {{kDivTotal, kDiv},
                                              {kRemTotal, kRem},
                                              {kShlMasked, kShl},
                                              {kShrMasked, kShr},
                                              {kConvertClamped, kConvert}};
  const auto* found = std::ranges::find(kUnguarded, op, &std::pair<Op, Op>::first);
  return found == std::end(kUnguarded) ? op : found->second;
}

// Returns the matrix that the value is the transpose of, if there is one.
Value Untransposed(const Translator& t, Value value) {
  const bool is_transposed = value.inst() && t.function().Is(value, kTranspose);
  return is_transposed ? t.function().operand(value.inst(), 0) : Value();
}

// HLSL's compilers make matrices row-major and swap the factors of each product, so every load is
// a transpose. Swapping the factors back removes those. Returns no value for any other case.
Value WithoutTransposes(Translator& t, Op op, Values operands, Flags flags) {
  const Value first = Untransposed(t, operands.front());
  const Value last = Untransposed(t, operands.back());
  if (op == kTranspose) return first;
  if (op == kMatrixTimesVector && first)
    return t.Apply(kVectorTimesMatrix, {operands.back(), first}, flags);
  if (op == kVectorTimesMatrix && last)
    return t.Apply(kMatrixTimesVector, {last, operands.front()}, flags);
  if (op != kMatrixTimesMatrix || !first || !last) return {};
  return t.Apply(kTranspose, {t.Apply(op, {last, first}, flags)});
}

Value ApplyRule(Translator& t, const OperandRule& rule) {
  if (ir::kDerivativeOps.Has(rule.op)) t.RequireStage(Stage::kFragment);
  if (rule.op == kIsNan || rule.op == kIsInf) t.context().tests_for_nan = true;
  const Flags flags = rule.takes == kFloats ? PrecisionOf(t) : Flags::kNone;
  const ValueList operands = TakeOperands(t, rule.takes);
  if (const Value simpler = WithoutTransposes(t, rule.op, operands, flags)) return simpler;
  return t.Apply(Guarded(t, rule.op), operands, flags);
}

Value OrderedNotEqual(Translator& t) {
  const ValueList operands = TakeOperands(t, kFloats);
  return t.Apply(kOr, {t.Apply(kLt, operands), t.Apply(kGt, operands)});
}

// These two take the sign of the divisor, and a remainder takes that of the dividend.
Value SignedModulo(Translator& t) {
  const ValueList operands = TakeOperands(t, kSigned);
  const Value rest = t.Apply(Guarded(t, kRemTotal), operands);
  const Value zero = t.Like(rest, 0);
  const Value needs_more =
      t.module().IntegerOf(operands[1]).value_or(0) > 0
          ? t.Apply(kLt, {rest, zero})
          : t.Apply(kAnd, {t.Apply(kLt, {t.Apply(kXor, {rest, operands[1]}), zero}),
                           t.Apply(kNe, {rest, zero})});
  return t.Apply(kSelect, {needs_more, t.Apply(kAdd, {rest, operands[1]}), rest});
}

Value FloatModulo(Translator& t) {
  const ValueList operands = TakeOperands(t, kFloats);
  const Flags flags = PrecisionOf(t);
  const Value times = t.Apply(kFloor, {t.Apply(kDiv, operands, flags)});
  return t.Apply(kSub, {operands[0], t.Apply(kMul, {operands[1], times}, flags)}, flags);
}

Value Shift(Translator& t, Op op, Value value) {
  return t.Apply(Guarded(t, op), {value, t.Unsigned(t.Operand(1))});
}

Value ExtractBits(Translator& t, Value value) {
  return t.Apply(kExtractBits,
                 {value, t.ToWords(ir::kU32, t.Operand(1)), t.ToWords(ir::kU32, t.Operand(2))});
}

Value AddOrSubtractWithCarry(Translator& t, Op op) {
  const ValueList operands = TakeOperands(t, kUnsigned);
  const Value result = t.Apply(op, operands);
  const Value wraps = op == kAdd ? t.Apply(kLt, {result, operands[0]}) : t.Apply(kLt, operands);
  return MakePair(t, result, t.Convert(t.TypeOf(result), wraps));
}

Value MultiplyExtended(Translator& t, Takes takes) {
  const ValueList operands = TakeOperands(t, takes);
  const Value low = t.Apply(kMul, operands);
  return MakePair(t, low, t.Apply(kMulHigh, operands));
}

Value OuterProduct(Translator& t) {
  const ValueList operands = {t.Operand(0), t.Operand(1)};
  ValueList columns;
  for (uint32_t column = 0; column < t.TypeInfo(operands[1]).lanes(); ++column) {
    const Value factor = t.Spread(t.Part(operands[1], column), operands[0]);
    columns.push_back(t.Apply(kMul, {operands[0], factor}, PrecisionOf(t)));
  }
  return t.Assemble(t.result_type(), columns);
}

Value ConvertNumbers(Translator& t, Takes from, Takes to) {
  const Value value = TakeOperands(t, from)[0];
  TypeId type = t.result_type();
  if (to != kFloats) type = t.WithSign(type, to == kSigned);
  if (to == kFloats && !t.types()[type].of_floats()) t.inst().Reject("its result is no float");
  return t.Apply(from == kFloats && to != kFloats ? Guarded(t, kConvertClamped) : kConvert, type,
                 {value});
}

Value TranslateConversion(Translator& t) {
  switch (t.inst().op) {
    case spv::OpConvertFToS:
      return ConvertNumbers(t, kFloats, kSigned);
    case spv::OpConvertFToU:
      return ConvertNumbers(t, kFloats, kUnsigned);
    case spv::OpConvertSToF:
      return ConvertNumbers(t, kSigned, kFloats);
    case spv::OpConvertUToF:
      return ConvertNumbers(t, kUnsigned, kFloats);
    case spv::OpSConvert:
      return ConvertNumbers(t, kSigned, kSigned);
    case spv::OpUConvert:
    case spv::OpConvertUToPtr:
    case spv::OpConvertPtrToU:
      return ConvertNumbers(t, kUnsigned, kUnsigned);
    case spv::OpFConvert:
      return ConvertNumbers(t, kFloats, kFloats);
    case spv::OpBitcast: {
      const TypeId type = t.result_type();
      const Value value = t.Operand(0);
      return t.TypeOf(value) == type ? value : t.Apply(kBitcast, type, {value});
    }
    default:
      return {};
  }
}

}  // namespace

Value TranslateArithmetic(Translator& t) {
  const spv::Op op = t.inst().op;
  if (const OperandRule* rule = FindRule(kRules, op)) return ApplyRule(t, *rule);
  if (const OperandRule* rule = FindRule(kUnorderedRules, op)) return t.Not(ApplyRule(t, *rule));
  switch (op) {
    case spv::OpFOrdNotEqual:
      return OrderedNotEqual(t);
    case spv::OpFUnordEqual:
      return t.Not(OrderedNotEqual(t));
    case spv::OpSMod:
      return SignedModulo(t);
    case spv::OpFMod:
      return FloatModulo(t);
    case spv::OpShiftLeftLogical:
      return Shift(t, kShlMasked, t.Operand(0));
    case spv::OpShiftRightLogical:
      return Shift(t, kShrMasked, t.Unsigned(t.Operand(0)));
    case spv::OpShiftRightArithmetic:
      return Shift(t, kShrMasked, t.Signed(t.Operand(0)));
    case spv::OpBitFieldSExtract:
      return ExtractBits(t, t.Signed(t.Operand(0)));
    case spv::OpBitFieldUExtract:
      return ExtractBits(t, t.Unsigned(t.Operand(0)));
    case spv::OpBitFieldInsert:
      return t.Apply(kInsertBits, {t.Operand(0), t.Operand(1), t.ToWords(ir::kU32, t.Operand(2)),
                                   t.ToWords(ir::kU32, t.Operand(3))});
    case spv::OpIAddCarry:
      return AddOrSubtractWithCarry(t, kAdd);
    case spv::OpISubBorrow:
      return AddOrSubtractWithCarry(t, kSub);
    case spv::OpSMulExtended:
      return MultiplyExtended(t, kSigned);
    case spv::OpUMulExtended:
      return MultiplyExtended(t, kUnsigned);
    case spv::OpVectorTimesScalar: {
      const Value vector = t.Operand(0);
      return t.Apply(kMul, {vector, t.Spread(t.Operand(1), vector)}, PrecisionOf(t));
    }
    case spv::OpOuterProduct:
      return OuterProduct(t);
    default:
      return TranslateConversion(t);
  }
}

}  // namespace refract::spirv_reader
