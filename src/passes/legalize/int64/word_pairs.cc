#include "passes/legalize/int64/word_pairs.h"

namespace refract::passes {
namespace {

using ir::kI32;
using ir::kU32;

constexpr double kTwoToThe32 = 4294967296.0;

}  // namespace

WordPair WordPairs::Split(Value vector) {
  return {builder_.Extract(vector, 0), builder_.Extract(vector, 1)};
}

Value WordPairs::Join(WordPair pair) {
  return builder_.Construct(builder_.types().Vector(kU32, 2), {pair.low, pair.high});
}

WordPair WordPairs::ConvertFrom(Value value) {
  const ir::Type type = builder_.TypeInfo(value);
  if (!type.of_floats()) {
    const Value low = builder_.Convert(kU32, value);
    return {low, type.of_signed() ? ShiftWordRight(low, builder_.U32(31), true) : builder_.U32(0)};
  }

  // Both steps are exact: scaling by a power of two, and subtracting the upper bits.
  if (type.bits == 16) value = builder_.Convert(ir::kF32, value);
  const Value size = builder_.Emit(Op::kAbs, {value});
  const Value high =
      builder_.Emit(Op::kTrunc, {Emit(Op::kMul, size, builder_.FloatLike(size, 1 / kTwoToThe32))});
  const Value low =
      Emit(Op::kSub, size, Emit(Op::kMul, high, builder_.FloatLike(size, kTwoToThe32)));
  const WordPair magnitude = {builder_.Convert(kU32, low), builder_.Convert(kU32, high)};
  const Value is_negative = Emit(Op::kLt, value, builder_.Like(value, 0));
  return Select(is_negative, Negate(magnitude), magnitude);
}

Value WordPairs::ConvertTo(ir::TypeId type, WordPair pair, bool is_signed) {
  const ir::Type info = builder_.types()[type];
  if (info.of_integers()) return builder_.Convert(type, pair.low);
  if (info.of_bools()) return Emit(Op::kNe, Emit(Op::kOr, pair.low, pair.high), 0U);
  if (!is_signed) return ToFloat(type, pair);
  const Value size = ToFloat(type, Abs(pair));
  return builder_.Emit(Op::kSelect, {IsNegative(pair), builder_.Emit(Op::kNeg, {size}), size});
}

// Converts an unsigned pair to a float without rounding twice.
Value WordPairs::ToFloat(ir::TypeId type, WordPair magnitude) {
  if (type == ir::kF64) {
    const Value high = builder_.Convert(type, magnitude.high);
    const Value upper = Emit(Op::kMul, high, builder_.FloatLike(high, kTwoToThe32));
    return Emit(Op::kAdd, upper, builder_.Convert(type, magnitude.low));
  }
  // Convert the top 32 significant bits. We set their lowest bit (the sticky bit) if any bit below
  // them is set, so that they round as the whole number would.
  const Value zeros = builder_.Emit(Op::kCountLeadingZeros, {magnitude.high});
  const WordPair top = ShiftLeft(magnitude, zeros);
  const Value sticky = builder_.Convert(kU32, Emit(Op::kNe, top.low, 0U));
  const Value rounded = builder_.Convert(ir::kF32, Emit(Op::kOr, top.high, sticky));
  const Value exponent = builder_.Convert(kI32, Emit(Op::kSub, builder_.U32(32), zeros));
  return builder_.Convert(type, Emit(Op::kLdexp, rounded, exponent));
}

WordPair WordPairs::Add(WordPair a, WordPair b) {
  const Value low = Emit(Op::kAdd, a.low, b.low);
  const Value carry = builder_.Convert(kU32, Emit(Op::kLt, low, a.low));
  return {low, Emit(Op::kAdd, Emit(Op::kAdd, a.high, b.high), carry)};
}

WordPair WordPairs::Subtract(WordPair a, WordPair b) {
  const Value borrow = builder_.Convert(kU32, Emit(Op::kLt, a.low, b.low));
  return {Emit(Op::kSub, a.low, b.low), Emit(Op::kSub, Emit(Op::kSub, a.high, b.high), borrow)};
}

WordPair WordPairs::Negate(WordPair a) { return Subtract({builder_.U32(0), builder_.U32(0)}, a); }

WordPair WordPairs::Abs(WordPair a) {
  const Value is_negative = IsNegative(a);
  return Select(is_negative, Negate(a), a);
}

WordPair WordPairs::Multiply(WordPair a, WordPair b) {
  Value high = Emit(Op::kMulHigh, a.low, b.low);
  high = Emit(Op::kAdd, high, Emit(Op::kMul, a.low, b.high));
  high = Emit(Op::kAdd, high, Emit(Op::kMul, a.high, b.low));
  return {Emit(Op::kMul, a.low, b.low), high};
}

WordPair WordPairs::MultiplyHigh(WordPair a, WordPair b, bool is_signed) {
  const WordPair zero = {builder_.U32(0), builder_.U32(0)};
  // A product of two words, plus a word, always fits in 64 bits.
  const auto multiply_add = [&](Value x, Value y, Value addend) {
    return Add({Emit(Op::kMul, x, y), Emit(Op::kMulHigh, x, y)}, {addend, zero.high});
  };
  const WordPair first = multiply_add(a.high, b.low, Emit(Op::kMulHigh, a.low, b.low));
  const WordPair second = multiply_add(a.low, b.high, first.low);
  WordPair high = Add(multiply_add(a.high, b.high, first.high), {second.high, zero.high});
  if (!is_signed) return high;
  // The unsigned product treats a negative factor as 2^64 too large, so subtract the other factor.
  high = Subtract(high, Select(IsNegative(a), b, zero));
  return Subtract(high, Select(IsNegative(b), a, zero));
}

WordPair WordPairs::Extremum(Op op, WordPair a, WordPair b, bool is_signed) {
  return Select(Compare(op == Op::kMin ? Op::kLt : Op::kGt, a, b, is_signed), a, b);
}

WordPair WordPairs::Divide(ir::FunctionId divider, WordPair a, WordPair b, bool is_signed,
                           bool remainder) {
  const Value both =
      builder_.Call(divider, {Join(is_signed ? Abs(a) : a), Join(is_signed ? Abs(b) : b)});
  const uint32_t first = remainder ? 2 : 0;
  const WordPair result = {builder_.Extract(both, first), builder_.Extract(both, first + 1)};
  if (!is_signed) return result;
  const Value is_negative = IsNegative(remainder ? a : Bitwise(Op::kXor, a, b));
  return Select(is_negative, Negate(result), result);
}

WordPair WordPairs::Bitwise(Op op, WordPair a, WordPair b) {
  return {Emit(op, a.low, b.low), Emit(op, a.high, b.high)};
}

// We shift the bits that cross between the words in two steps, because one shift by 32 is
// undefined.
WordPair WordPairs::ShiftLeft(WordPair a, Value count) {
  const Value within = Emit(Op::kAnd, count, 31U);
  const Value rest = Emit(Op::kXor, within, 31U);
  const Value crossing = Emit(Op::kShr, Emit(Op::kShr, a.low, 1U), rest);
  const Value low = Emit(Op::kShl, a.low, within);
  const Value high = Emit(Op::kOr, Emit(Op::kShl, a.high, within), crossing);
  return Select(Emit(Op::kEq, Emit(Op::kAnd, count, 32U), 0U), {low, high}, {builder_.U32(0), low});
}

WordPair WordPairs::ShiftRight(WordPair a, Value count, bool is_signed) {
  const Value within = Emit(Op::kAnd, count, 31U);
  const Value rest = Emit(Op::kXor, within, 31U);
  const Value crossing = Emit(Op::kShl, Emit(Op::kShl, a.high, 1U), rest);
  const Value low = Emit(Op::kOr, Emit(Op::kShr, a.low, within), crossing);
  const Value high = ShiftWordRight(a.high, within, is_signed);
  const Value fill = is_signed ? ShiftWordRight(a.high, builder_.U32(31), true) : builder_.U32(0);
  return Select(Emit(Op::kEq, Emit(Op::kAnd, count, 32U), 0U), {low, high}, {high, fill});
}

Value WordPairs::ShiftWordRight(Value word, Value count, bool is_signed) {
  const Value typed = builder_.Convert(is_signed ? kI32 : kU32, word);
  return builder_.Convert(kU32, Emit(Op::kShr, typed, count));
}

Value WordPairs::Compare(Op op, WordPair a, WordPair b, bool is_signed) {
  const ir::TypeId type = is_signed ? kI32 : kU32;
  const Value by_high =
      builder_.Emit(op, {builder_.Convert(type, a.high), builder_.Convert(type, b.high)});
  return builder_.Emit(Op::kSelect,
                       {Emit(Op::kEq, a.high, b.high), Emit(op, a.low, b.low), by_high});
}

WordPair WordPairs::Select(Value condition, WordPair if_true, WordPair if_false) {
  return {builder_.Emit(Op::kSelect, {condition, if_true.low, if_false.low}),
          builder_.Emit(Op::kSelect, {condition, if_true.high, if_false.high})};
}

ir::FunctionId AddDivider(ir::Module& module) {
  const ir::TypeId pair_type = module.types.Vector(kU32, 2);
  const ir::TypeId result_type = module.types.Vector(kU32, 4);
  const ir::FunctionId id = module.AddFunction("divide_u64", result_type);
  ir::Builder builder(module, module[id]);
  WordPairs pairs(builder);
  const Value dividend = module[id].AddParameter(pair_type, module.names.Intern("dividend"));
  const Value divisor = module[id].AddParameter(pair_type, module.names.Intern("divisor"));
  const WordPair a = pairs.Split(dividend);
  const WordPair b = pairs.Split(divisor);
  const Value zero = module.U32(0);
  const Value one = module.U32(1);
  const auto finish = [&](ir::Values parts) {
    builder.Emit(Op::kReturn, {builder.Construct(result_type, parts)});
  };

  builder.IfThen(builder.Emit(Op::kEq, {builder.Emit(Op::kOr, {a.high, b.high}), zero}), [&] {
    finish({builder.Emit(Op::kDivTotal, {a.low, b.low}), zero,
            builder.Emit(Op::kRemTotal, {a.low, b.low}), zero});
  });

  // Long division. The dividend's bits move into the remainder, and the quotient's take their
  // places. The remainder is at most the bits moved so far, so it cannot overflow.
  const Value quotient = builder.Named("quotient", builder.Var(pair_type, dividend));
  const Value remainder =
      builder.Named("remainder", builder.Var(pair_type, module.Zero(pair_type)));
  builder.For(zero, module.U32(64), one, [&](Value) {
    const WordPair bits = pairs.Split(builder.Load(quotient));
    WordPair rest = pairs.ShiftLeft(pairs.Split(builder.Load(remainder)), one);
    rest.low =
        builder.Emit(Op::kOr, {rest.low, builder.Emit(Op::kShr, {bits.high, module.U32(31)})});
    const Value fits = pairs.Compare(Op::kGe, rest, b, false);
    builder.Store(remainder, pairs.Join(pairs.Select(fits, pairs.Subtract(rest, b), rest)));
    WordPair shifted = pairs.ShiftLeft(bits, one);
    shifted.low = builder.Emit(Op::kOr, {shifted.low, builder.Convert(kU32, fits)});
    builder.Store(quotient, pairs.Join(shifted));
  });
  finish({builder.Load(quotient), builder.Load(remainder)});
  return id;
}

}  // namespace refract::passes
