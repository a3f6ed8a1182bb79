#include "passes/pointers/rewrite/address.h"

namespace refract::passes::pointers {
namespace {

// A loop that counts down may step to before its array and then compare, as in `while (--p >= a)`.
// So we treat this many of the highest offsets as negative.
constexpr uint32_t kNegativeOffsets = 1U << 28;

}  // namespace

uint32_t FixedTag(RootId root) { return IsMemory(root) ? kFixedTags + root.index() : 0; }

AddressArithmetic::AddressArithmetic(Builder& builder, const Targets& targets)
    : builder_(builder), has_one_root_(targets.has_one_root()) {
  for (const Target& target : targets) {
    reaches_device_ |= target.root == kDeviceRoot;
    reaches_variables_ |= kDeviceRoot < target.root;
  }
}

Value AddressArithmetic::IsDeviceAddress(Value tag) {
  if (!reaches_device_ || !reaches_variables_) return builder_.module().Bool(reaches_device_);
  const Value past_first = builder_.Emit(Op::kSub, {tag, builder_.U32(kFixedTags)});
  return builder_.Emit(Op::kGe, {past_first, builder_.U32(kFixedTags)});
}

Address AddressArithmetic::Moved(const Address& address, const Move& move) {
  if (!reaches_device_) {
    const ByteOffset offset = address.offset.Plus(move.bytes);
    return {address.tag, move.index ? offset.Plus(builder_, move.index, move.stride) : offset};
  }

  const Value bytes = move.WideBytes(builder_);
  const Value before = ToVector(builder_, address);
  const Value sum = builder_.Emit(Op::kAdd, {builder_.Bitcast(ir::kU64, before), bytes});
  Address after = FromVector(builder_, builder_.Bitcast(builder_.TypeOf(before), sum));
  after.tag = builder_.Emit(Op::kSelect, {IsDeviceAddress(address.tag), after.tag, address.tag});
  return after;
}

Value AddressArithmetic::Compare(Op op, const Address& left, const Address& right) {
  const Value zero = builder_.U32(0);
  const Value bias = op == Op::kEq || op == Op::kNe
                         ? zero
                         : builder_.Emit(Op::kSelect, {IsDeviceAddress(left.tag), zero,
                                                       builder_.U32(kNegativeOffsets)});
  const auto biased = [&](const Address& address) {
    return builder_.Emit(Op::kAdd, {address.offset.Bytes(builder_), bias});
  };
  const Value by_offset = builder_.Emit(op, {biased(left), biased(right)});
  if (has_one_root_) return by_offset;
  return builder_.Emit(Op::kSelect, {builder_.Emit(Op::kEq, {left.tag, right.tag}), by_offset,
                                     builder_.Emit(op, {left.tag, right.tag})});
}

Value AddressArithmetic::ToInteger(const Address& address, TypeId type) {
  const Value low = address.offset.Bytes(builder_);
  if (builder_.types()[type].bits <= 32) return builder_.Convert(type, low);
  const Value high = builder_.Emit(Op::kSub, {address.tag, Borrow(address.tag, low)});
  const Value upper = builder_.Emit(Op::kShl, {builder_.Convert(type, high), builder_.U32(32)});
  return builder_.Emit(Op::kOr, {upper, builder_.Convert(type, low)});
}

Address AddressArithmetic::FromInteger(Value integer) {
  const Value wide = builder_.Convert(ir::kU64, integer);
  const Value low = builder_.Convert(kU32, wide);
  const Value high = builder_.Convert(kU32, builder_.Emit(Op::kShr, {wide, builder_.U32(32)}));
  return {builder_.Emit(Op::kAdd, {high, Borrow(high, low)}), ByteOffset::OfBytes(low)};
}

// 1 for a negative offset, and 0 otherwise.
Value AddressArithmetic::Borrow(Value tag, Value bytes) {
  const Value is_negative = builder_.Emit(Op::kGe, {bytes, builder_.U32(0 - kNegativeOffsets)});
  return builder_.Emit(
      Op::kSelect, {IsDeviceAddress(tag), builder_.U32(0), builder_.Convert(kU32, is_negative)});
}

Value ToVector(Builder& builder, const Address& address) {
  const TypeId type = builder.types().Vector(kU32, 2);
  return builder.Construct(type, {address.offset.Bytes(builder), address.tag});
}

Address FromVector(Builder& builder, Value vector) {
  return {builder.Extract(vector, 1), ByteOffset::OfBytes(builder.Extract(vector, 0))};
}

Address Select(Builder& builder, Value condition, const Address& if_true, const Address& if_false) {
  const Value tag = builder.Emit(Op::kSelect, {condition, if_true.tag, if_false.tag});
  const Value bytes = builder.Emit(
      Op::kSelect, {condition, if_true.offset.Bytes(builder), if_false.offset.Bytes(builder)});
  return {tag, ByteOffset::OfBytes(bytes)};
}

}  // namespace refract::passes::pointers
