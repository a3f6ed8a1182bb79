#include "passes/pointers/generic_space/tagged_pointers.h"

#include <array>
#include <cstdint>
#include <span>

#include "base/numbers.h"

namespace refract::passes {
namespace {

// The top two bits of a real address are 00 or 11, so a global address needs no change. Local and
// private addresses are small, and we tag them with the two unused patterns, 01 and 10.
constexpr uint32_t kTagShift = 62;

uint64_t TagOf(Space space) {
  if (space == Space::kStorage) return 0;
  return space == Space::kWorkgroup ? 1 : 2;
}

Value TagBits(ir::Builder& builder, Space space) {
  return builder.module().Bits(ir::kU64, TagOf(space) << kTagShift);
}

Value IsIn(ir::Builder& builder, Value tagged, Space space) {
  const Value tag =
      builder.Convert(ir::kU32, builder.Emit(Op::kShr, {tagged, builder.U32(kTagShift)}));
  const auto has_tag = [&](uint64_t wanted) {
    return builder.Emit(Op::kEq, {tag, builder.U32(static_cast<uint32_t>(wanted))});
  };
  return space == Space::kStorage ? builder.Emit(Op::kOr, {has_tag(0), has_tag(3)})
                                  : has_tag(TagOf(space));
}

Value WithoutTag(ir::Builder& builder, Value tagged, ir::TypeId pointer_type) {
  const Space space = builder.types()[pointer_type].space;
  if (space != Space::kStorage) tagged = builder.Emit(Op::kXor, {tagged, TagBits(builder, space)});
  return builder.Emit(Op::kIntegerToPointer, pointer_type, {tagged});
}

Value AccessIn(ir::Builder& builder, ir::InstId inst, ir::TypeId pointee,
               std::span<const Space> spaces) {
  ir::Function& function = builder.function();
  const ir::Inst record = function[inst];
  const auto access = [&] {
    ir::ValueList operands = function.operands(inst);
    operands[0] = WithoutTag(builder, operands[0], builder.types().Pointer(spaces[0], pointee));
    return builder.Emit(record.op, record.type, operands, record.flags);
  };
  if (spaces.size() == 1) return access();

  const auto rest = [&] { return AccessIn(builder, inst, pointee, spaces.subspan(1)); };
  return builder.IfElse(IsIn(builder, function.operand(inst, 0), spaces[0]), record.type, access,
                        rest);
}

}  // namespace

Value Tag(ir::Builder& builder, Value pointer) {
  const ir::TypeId type = builder.TypeOf(pointer);
  const Value zero = builder.module().Zero(ir::kU64);
  if (builder.module().IsZero(pointer)) return zero;
  const Value address = builder.Emit(Op::kPointerToInteger, ir::kU64, {pointer});
  const Space space = builder.types()[type].space;
  if (space == Space::kStorage) return address;
  return builder.Emit(Op::kSelect,
                      {builder.Emit(Op::kEq, {pointer, builder.module().Zero(type)}), zero,
                       builder.Emit(Op::kOr, {address, TagBits(builder, space)})});
}

Value Untag(ir::Builder& builder, Value tagged, ir::TypeId pointer_type) {
  return builder.Emit(Op::kSelect, {IsIn(builder, tagged, builder.types()[pointer_type].space),
                                    WithoutTag(builder, tagged, pointer_type),
                                    builder.module().Zero(pointer_type)});
}

Value PlainAddress(ir::Builder& builder, Value tagged) {
  const Value low_bits =
      builder.Emit(Op::kAnd, {tagged, builder.module().Bits(ir::kU64, LowBits(kTagShift))});
  return builder.Emit(Op::kSelect, {IsIn(builder, tagged, Space::kStorage), tagged, low_bits});
}

void BranchOnTag(ir::Builder& builder, ir::InstId inst, ir::TypeId pointee) {
  static constexpr std::array kSpaces = {Space::kFunction, Space::kWorkgroup, Space::kStorage};
  builder.function().Replace(inst, AccessIn(builder, inst, pointee, kSpaces));
}

}  // namespace refract::passes
