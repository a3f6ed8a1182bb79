#include "passes/pointers/rewrite/byte_offset.h"

#include <bit>
#include <numeric>

namespace refract::passes::pointers {
namespace {

Value Word(Builder& builder, int64_t value) { return builder.U32(static_cast<uint32_t>(value)); }

Value MultiplyAdd(Builder& builder, Value index, int64_t factor, int64_t addend) {
  if (!index) return Word(builder, addend);
  if (factor != 1) index = builder.Emit(Op::kMul, {index, Word(builder, factor)});
  if (addend == 0) return index;
  return addend > 0 ? builder.Emit(Op::kAdd, {index, Word(builder, addend)})
                    : builder.Emit(Op::kSub, {index, Word(builder, -addend)});
}

int64_t FloorRemainder(int64_t value, int64_t divisor) {
  return ((value % divisor) + divisor) % divisor;
}

}  // namespace

ByteOffset ByteOffset::Plus(Builder& builder, Value count, int64_t stride) const {
  const int64_t common = std::gcd(scale, stride);
  Value sum = MultiplyAdd(builder, builder.Convert(kU32, count), stride / common, 0);
  if (index) sum = builder.Emit(Op::kAdd, {MultiplyAdd(builder, index, scale / common, 0), sum});
  return {sum, common, constant};
}

Value ByteOffset::Bytes(Builder& builder) const {
  return MultiplyAdd(builder, index, scale, constant);
}

Value ByteOffset::Quotient(Builder& builder, uint32_t divisor) const {
  if (scale % divisor == 0) {
    const int64_t whole = (constant - FloorRemainder(constant, divisor)) / divisor;
    return MultiplyAdd(builder, index, scale / divisor, whole);
  }
  const Value bytes = Bytes(builder);
  return std::has_single_bit(divisor)
             ? builder.Emit(Op::kShr, {bytes, Word(builder, std::countr_zero(divisor))})
             : builder.Emit(Op::kDiv, {bytes, builder.U32(divisor)});
}

Value ByteOffset::Remainder(Builder& builder, uint32_t divisor) const {
  if (scale % divisor == 0) return Word(builder, FloorRemainder(constant, divisor));
  const Value bytes = Bytes(builder);
  return std::has_single_bit(divisor) ? builder.Emit(Op::kAnd, {bytes, builder.U32(divisor - 1)})
                                      : builder.Emit(Op::kRem, {bytes, builder.U32(divisor)});
}

}  // namespace refract::passes::pointers
