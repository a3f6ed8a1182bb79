#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "ir/composites.h"
#include "ir/ops/expansions.h"
#include "ir/ops/formula.h"

namespace refract::ir {
namespace {

using enum Op;

// Whether `value` is a constant with no lane equal to `number`.
bool NeverEquals(Builder& b, Value value, int64_t number) {
  Module& module = b.module();
  return AllLanes(module, value, [&](Value lane) { return module.IntegerOf(lane) != number; });
}

// The divisor, or 1 in the lanes where division would be undefined.
Value SafeDivisor(Builder& b, Value dividend, Value divisor) {
  const Formula f(b);
  const Type type = b.TypeInfo(divisor);
  const int64_t lowest = SignExtend(uint64_t{1} << (type.bits - 1), type.bits);
  Value undefined;
  if (!NeverEquals(b, divisor, 0)) undefined = f(kEq, {divisor, b.Like(divisor, 0)});
  if (type.of_signed() && !NeverEquals(b, divisor, -1) && !NeverEquals(b, dividend, lowest)) {
    const Value overflows = f(kAnd, {f(kEq, {dividend, b.Like(dividend, lowest)}),
                                     f(kEq, {divisor, b.Like(divisor, -1)})});
    undefined = undefined ? f(kOr, {undefined, overflows}) : overflows;
  }
  return undefined ? f(kSelect, {undefined, b.Like(divisor, 1), divisor}) : divisor;
}

Value MaskedShift(Builder& b, Op shift, Value value, Value count) {
  const Formula f(b);
  return f(shift, {value, f(kAnd, {count, b.Like(count, b.TypeInfo(value).bits - 1)})});
}

struct BitField {
  Value offset, count;
};

BitField ClampToWord(Builder& b, Value offset, Value count) {
  const Formula f(b);
  offset = f(kMin, {offset, b.U32(32)});
  return {offset, f(kMin, {count, f(kSub, {b.U32(32), offset})})};
}

}  // namespace

Value ExpandConvertClamped(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  const Value x = operands[0];
  const Type to = b.types()[result];
  const uint32_t float_bits = b.TypeInfo(x).bits;
  const int magnitude_bits = to.of_signed() ? to.bits - 1 : to.bits;
  // The integer type's maximum may not be exact as a float, so clamp to the largest integer below
  // it that is.
  const double limit = std::ldexp(1.0, magnitude_bits);
  const double gap =
      std::ldexp(1.0, std::max(magnitude_bits - static_cast<int>(FloatPrecision(float_bits)), 0));
  const double high = std::min(limit - gap, LargestFloat(float_bits));
  const double low = to.of_signed() ? -std::min(limit, LargestFloat(float_bits)) : 0;
  // We use min_number and max_number because, unlike clamp, they turn a NaN into a number.
  return b.Convert(result,
                   f(kMinNumber, {f(kMaxNumber, {x, b.FloatLike(x, low)}), b.FloatLike(x, high)}));
}

Value ExpandRem(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  const Value quotient = f(kDiv, operands);
  if (b.types()[result].of_floats()) {
    return f(kSub, {operands[0], f(kMul, {f(kTrunc, {quotient}), operands[1]})});
  }
  return f(kSubNoWrap, {operands[0], f(kMulNoWrap, {quotient, operands[1]})});
}

Value ExpandDivTotal(Builder& b, TypeId /*result*/, Values operands) {
  return b.Emit(kDiv, {operands[0], SafeDivisor(b, operands[0], operands[1])});
}

Value ExpandRemTotal(Builder& b, TypeId /*result*/, Values operands) {
  return b.Emit(kRem, {operands[0], SafeDivisor(b, operands[0], operands[1])});
}

Value ExpandShlMasked(Builder& b, TypeId /*result*/, Values operands) {
  return MaskedShift(b, kShl, operands[0], operands[1]);
}

Value ExpandShrMasked(Builder& b, TypeId /*result*/, Values operands) {
  return MaskedShift(b, kShr, operands[0], operands[1]);
}

Value ExpandAll(Builder& b, TypeId /*result*/, Values operands) {
  return Formula(b).Reduce(kAnd, operands[0]);
}

Value ExpandAny(Builder& b, TypeId /*result*/, Values operands) {
  return Formula(b).Reduce(kOr, operands[0]);
}

Value ExpandCountLeadingZeros(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  const Value x = b.Bitcast(b.types().UnsignedLike(result), operands[0]);
  return b.Bitcast(result, f(kSub, {b.Like(x, 31), f(kFirstLeadingBit, {x})}));
}

Value ExpandCountTrailingZeros(Builder& b, TypeId /*result*/, Values operands) {
  const Formula f(b);
  const Value x = operands[0];
  return f(kCountOneBits, {f(kAnd, {f(kNot, {x}), f(kSub, {x, b.Like(x, 1)})})});
}

Value ExpandFirstLeadingBit(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  Value x = operands[0];
  if (b.types()[result].of_signed()) x = f(kXor, {x, f(kShr, {x, b.Like(x, 31)})});
  return f(kSub, {b.Like(x, 31), f(kCountLeadingZeros, {x})});
}

Value ExpandFirstTrailingBit(Builder& b, TypeId /*result*/, Values operands) {
  const Formula f(b);
  const Value x = operands[0];
  return f(kSelect, {f(kEq, {x, b.Like(x, 0)}), b.Like(x, -1), f(kCountTrailingZeros, {x})});
}

Value ExpandReverseBits(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  Value x = b.Bitcast(b.types().UnsignedLike(result), operands[0]);
  // Swaps neighbouring bits, then pairs, nibbles, bytes and halves.
  for (uint32_t width = 1; width < 32; width *= 2) {
    const Value mask = b.Like(x, UINT32_MAX / ((1U << width) + 1));
    const Value shift = b.Like(x, width);
    x = f(kOr, {f(kAnd, {f(kShr, {x, shift}), mask}), f(kShl, {f(kAnd, {x, mask}), shift})});
  }
  return b.Bitcast(result, x);
}

Value ExpandExtractBits(Builder& b, TypeId /*result*/, Values operands) {
  const Formula f(b);
  const Value x = operands[0];
  const auto [offset, count] = ClampToWord(b, operands[1], operands[2]);
  // Shift the field up to the top of the word and then down again, which also extends its sign.
  const Value down = f(kSub, {b.U32(32), count});
  const Value top = f(kShlMasked, {x, f.Spread(f(kSub, {down, offset}), x)});
  const Value field = f(kShrMasked, {top, f.Spread(down, x)});
  if (NeverEquals(b, count, 0)) return field;
  return f(kSelect, {f(kEq, {count, b.U32(0)}), b.Like(x, 0), field});
}

Value ExpandInsertBits(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  const Value x = operands[0];
  const auto [offset, count] = ClampToWord(b, operands[2], operands[3]);
  const Value ones = f(kSelect, {f(kEq, {count, b.U32(32)}), b.U32(UINT32_MAX),
                                 f(kSub, {f(kShlMasked, {b.U32(1), count}), b.U32(1)})});
  const Value mask =
      f.Spread(b.Bitcast(b.types().ScalarOf(result), f(kShlMasked, {ones, offset})), x);
  const Value moved = f(kShlMasked, {operands[1], f.Spread(offset, x)});
  return f(kOr, {f(kAnd, {moved, mask}), f(kAnd, {x, f(kNot, {mask})})});
}

Value ExpandAbs(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  const Value x = operands[0];
  return b.types()[result].of_unsigned() ? x : f(kMax, {x, f(kNeg, {x})});
}

Value ExpandSign(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  const Value zero = b.Like(operands[0], 0);
  return f(kSub, {b.Convert(result, f(kGt, {operands[0], zero})),
                  b.Convert(result, f(kLt, {operands[0], zero}))});
}

}  // namespace refract::ir
