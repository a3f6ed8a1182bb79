#include "passes/pointers/address.h"

#include <cstdint>

namespace refract::passes::pointers {
namespace {

// Loops that count down step to before their array, and then compare. So the highest offsets stand
// for negative ones.
constexpr uint32_t kNegativeOffsets = 1U << 28;

// 1 if the offset is negative, and 0 if not.
Value Borrow(Builder& builder, Value bytes) {
  const Value is_negative = builder.Emit(Op::kGe, {bytes, builder.U32(0 - kNegativeOffsets)});
  return builder.Convert(kU32, is_negative);
}

}  // namespace

Value ToVector(Builder& builder, const Address& address) {
  const TypeId type = builder.types().Vector(kU32, 2);
  return builder.Construct(type, {address.offset.Bytes(builder), address.tag});
}

Address FromVector(Builder& builder, Value vector) {
  return {builder.Extract(vector, 1), ByteOffset::OfBytes(builder.Extract(vector, 0))};
}

Value ToInteger(Builder& builder, const Address& address, TypeId type) {
  const Value low = address.offset.Bytes(builder);
  if (builder.types()[type].bits <= 32) return builder.Convert(type, low);
  const Value high = builder.Emit(Op::kSub, {address.tag, Borrow(builder, low)});
  const Value upper = builder.Emit(Op::kShl, {builder.Convert(type, high), builder.U32(32)});
  return builder.Emit(Op::kOr, {upper, builder.Convert(type, low)});
}

Address FromInteger(Builder& builder, Value integer) {
  const Value wide = builder.Convert(ir::kU64, integer);
  const Value low = builder.Convert(kU32, wide);
  const Value high = builder.Convert(kU32, builder.Emit(Op::kShr, {wide, builder.U32(32)}));
  return {builder.Emit(Op::kAdd, {high, Borrow(builder, low)}), ByteOffset::OfBytes(low)};
}

Address Select(Builder& builder, Value condition, const Address& if_true, const Address& if_false) {
  const Value tag = builder.Emit(Op::kSelect, {condition, if_true.tag, if_false.tag});
  const Value bytes = builder.Emit(
      Op::kSelect, {condition, if_true.offset.Bytes(builder), if_false.offset.Bytes(builder)});
  return {tag, ByteOffset::OfBytes(bytes)};
}

Value Compare(Builder& builder, Op op, const Address& left, const Address& right, bool same_root) {
  const uint32_t bias = op == Op::kEq || op == Op::kNe ? 0 : kNegativeOffsets;
  const Value by_offset = builder.Emit(
      op, {left.offset.Plus(bias).Bytes(builder), right.offset.Plus(bias).Bytes(builder)});
  if (same_root) return by_offset;
  return builder.Emit(Op::kSelect, {builder.Emit(Op::kEq, {left.tag, right.tag}), by_offset,
                                    builder.Emit(op, {left.tag, right.tag})});
}

}  // namespace refract::passes::pointers
