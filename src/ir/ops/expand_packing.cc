#include "base/numbers.h"
#include "ir/ops/expansions.h"
#include "ir/ops/formula.h"

namespace refract::ir {
namespace {

using enum Op;

uint32_t FieldWidth(const Type& vector) { return 32 / vector.count; }

// The value that stands for 1.0 in a normalised field.
int64_t FullScale(const Type& vector, TypeId integer) {
  return static_cast<int64_t>(LowBits(FieldWidth(vector) - (integer == kI32 ? 1 : 0)));
}

// Packs the low bits of each lane side by side into a u32.
Value Pack(Builder& b, Value integers) {
  const Formula f(b);
  const uint32_t width = FieldWidth(b.TypeInfo(integers));
  const TypeId words = b.types().UnsignedLike(b.TypeOf(integers));
  const Value shifts = f.Build(words, [&](uint32_t lane) { return b.U32(lane * width); });
  const Value fields =
      f(kAnd, {b.Bitcast(words, integers), b.module().Bits(words, LowBits(width))});
  return f.Reduce(kOr, f(kShl, {fields, shifts}));
}

// Puts each field of `word` in a lane of `type`, sign-extended if that type is signed.
Value Unpack(Builder& b, TypeId type, Value word) {
  const Formula f(b);
  const Type info = b.types()[type];
  const uint32_t width = FieldWidth(info);
  const TypeId words = b.types().UnsignedLike(type);
  const Value shifts =
      f.Build(words, [&](uint32_t lane) { return b.U32(32 - ((lane + 1) * width)); });
  const Value tops = b.Bitcast(type, f(kShl, {b.Splat(word, info.count), shifts}));
  return f(kShr, {tops, b.Like(shifts, 32 - width)});
}

Value PackNormalized(Builder& b, Value x, TypeId integer) {
  const Formula f(b);
  const Value low = b.Like(x, integer == kI32 ? -1 : 0);
  const Value clamped = f(kMinNumber, {f(kMaxNumber, {x, low}), b.Like(x, 1)});
  const Value scaled = f(kMul, {clamped, b.Like(x, FullScale(b.TypeInfo(x), integer))});
  const Value rounded = f(kFloor, {f(kAdd, {scaled, b.FloatLike(x, 0.5)})});
  return Pack(b, b.Convert(b.types().WithScalar(b.TypeOf(x), integer), rounded));
}

Value UnpackNormalized(Builder& b, TypeId result, Value word, TypeId integer) {
  const Value fields = b.Convert(result, Unpack(b, b.types().WithScalar(result, integer), word));
  return b.Emit(kDiv, {fields, b.Like(fields, FullScale(b.types()[result], integer))});
}

}  // namespace

Value ExpandPackSnorm(Builder& b, TypeId /*result*/, Values operands) {
  return PackNormalized(b, operands[0], kI32);
}

Value ExpandPackUnorm(Builder& b, TypeId /*result*/, Values operands) {
  return PackNormalized(b, operands[0], kU32);
}

Value ExpandPackBytes(Builder& b, TypeId /*result*/, Values operands) {
  return Pack(b, operands[0]);
}

Value ExpandPackBytesClamped(Builder& b, TypeId /*result*/, Values operands) {
  const Value x = operands[0];
  return Pack(b, b.TypeInfo(x).of_signed()
                     ? b.Emit(kClamp, {x, b.Like(x, INT8_MIN), b.Like(x, INT8_MAX)})
                     : b.Emit(kMin, {x, b.Like(x, UINT8_MAX)}));
}

Value ExpandPackHalves(Builder& b, TypeId result, Values operands) {
  return b.Bitcast(result, b.Convert(b.types().Vector(kF16, 2), operands[0]));
}

Value ExpandUnpackSnorm(Builder& b, TypeId result, Values operands) {
  return b.Emit(kMax,
                {UnpackNormalized(b, result, operands[0], kI32), b.module().Float(result, -1)});
}

Value ExpandUnpackUnorm(Builder& b, TypeId result, Values operands) {
  return UnpackNormalized(b, result, operands[0], kU32);
}

Value ExpandUnpackBytes(Builder& b, TypeId result, Values operands) {
  return Unpack(b, result, operands[0]);
}

Value ExpandUnpackHalves(Builder& b, TypeId result, Values operands) {
  return b.Convert(result, b.Bitcast(b.types().Vector(kF16, 2), operands[0]));
}

Value ExpandQuantizeToF16(Builder& b, TypeId result, Values operands) {
  const Formula f(b);
  const Value x = operands[0];
  return f.Build(result, [&](uint32_t lane) {
    const Value pair = b.Splat(b.TypeInfo(x).is_scalar() ? x : b.Extract(x, lane), 2);
    return b.Extract(f(kUnpack2x16Float, {f(kPack2x16Float, {pair})}), 0);
  });
}

Value ExpandDotSignedBytes(Builder& b, TypeId /*result*/, Values operands) {
  return b.Emit(kDot, {b.Emit(kUnpack4xI8, {operands[0]}), b.Emit(kUnpack4xI8, {operands[1]})});
}

Value ExpandDotUnsignedBytes(Builder& b, TypeId /*result*/, Values operands) {
  return b.Emit(kDot, {b.Emit(kUnpack4xU8, {operands[0]}), b.Emit(kUnpack4xU8, {operands[1]})});
}

}  // namespace refract::ir
