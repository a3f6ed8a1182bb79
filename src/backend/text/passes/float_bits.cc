#include "backend/text/passes/float_bits.h"

#include "ir/composites.h"
#include "ir/ops/formula.h"
#include "passes/workarounds/halves.h"

namespace refract::text {
namespace {

using enum ir::Op;

Value WordsOfDouble(Builder& b, Value doubles, uint32_t lane) {
  return b.Bitcast(b.types().Vector(ir::kU32, 2), ir::Lane(b, doubles, lane));
}

// A double's lower word matters only if it is not zero, so the upper word's last bit stands for it.
Value TopWordsOf(Builder& b, Value x) {
  const TypeId words = b.types().WithScalar(b.TypeOf(x), ir::kU32);
  if (b.TypeInfo(x).bits != 64)
    return b.Bitcast(words, b.Convert(b.types().WithScalar(words, ir::kF32), x));
  return ir::Formula(b).Build(words, [&](uint32_t lane) {
    const Value pair = WordsOfDouble(b, x, lane);
    return b.Emit(kOr, {b.Extract(pair, 1), b.Emit(kMin, {b.Extract(pair, 0), b.U32(1)})});
  });
}

}  // namespace

Value TestFloatBits(Builder& b, Op test, Value x) {
  const Value words = TopWordsOf(b, x);
  const Value magnitude = b.Emit(kAnd, {words, b.Like(words, INT32_MAX)});
  const Value infinity = b.Like(words, b.TypeInfo(x).bits == 64 ? 0x7FF00000 : 0x7F800000);
  return b.Emit(test == kIsNan ? kGt : kEq, {magnitude, infinity});
}

Value ExtremeNumber(Builder& b, Op extreme, Value x, Value y) {
  const Value unless_y = b.Emit(kSelect, {TestFloatBits(b, kIsNan, y), x,
                                          b.Emit(extreme == kMinNumber ? kMin : kMax, {x, y})});
  return b.Emit(kSelect, {TestFloatBits(b, kIsNan, x), y, unless_y});
}

Value ChangeTopWords(Builder& b, Value x, const std::function<Value(Value words)>& change) {
  const uint32_t bits = b.TypeInfo(x).bits;
  if (bits == 16) return workarounds::ChangeBitsOfHalves(b, x, change);
  if (bits == 32) return b.Bitcast(b.TypeOf(x), change(TopWordsOf(b, x)));
  return ir::Formula(b).Build(b.TypeOf(x), [&](uint32_t lane) {
    const Value pair = WordsOfDouble(b, x, lane);
    return b.Bitcast(ir::kF64,
                     b.Construct(b.TypeOf(pair), {b.Extract(pair, 0), change(b.Extract(pair, 1))}));
  });
}

}  // namespace refract::text
