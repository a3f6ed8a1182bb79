#include "frontend/opencl/emit/operators.h"

#include <array>

#include "ir/analysis.h"
#include "ir/ops/formula.h"

namespace refract::opencl {
namespace {

using ir::Type;

// Only signed scalars count. Vector lanes are not promoted to int, so programs rely on them
// wrapping, as they do in other compilers.
bool OverflowIsUndefined(const Type& type) { return type.kind == ir::TypeKind::kSigned; }

Op WithoutWrapping(Op op) {
  switch (op) {
    case Op::kAdd:
      return Op::kAddNoWrap;
    case Op::kSub:
      return Op::kSubNoWrap;
    case Op::kMul:
      return Op::kMulNoWrap;
    default:
      return op;
  }
}

// If the value is a conversion, returns its operand. Returns an absent value otherwise, or if the
// source gave the conversion a name.
Value BeforeConversion(const Builder& builder, Value value) {
  const ir::Function& function = builder.function();
  if (!function.Is(value, Op::kConvert) || function.name_of(value.inst())) return {};
  return function.operand(value.inst(), 0);
}

Value Shift(Builder& builder, Op op, Value value, Value count) {
  const Type type = builder.TypeInfo(value);
  if (const std::optional<int64_t> known = builder.module().IntegerOf(count)) {
    const Value masked = builder.U32(static_cast<uint32_t>(*known) & (type.bits - 1U));
    return ir::Formula(builder)(op, {value, builder.Splat(masked, type.lanes())});
  }
  return ir::Formula(builder)(op == Op::kShl ? Op::kShlMasked : Op::kShrMasked,
                              {value, builder.Splat(count, type.lanes())});
}

Value MovePointer(Builder& builder, Op op, Value pointer, Value count) {
  if (builder.module().IsZero(count)) return pointer;
  const Type count_type = builder.TypeInfo(count);
  if (count_type.bits < 32) count = Cast(builder, ir::kI32, count);
  if (op == Op::kSub) {
    const bool unsigned_word = count_type.of_unsigned() && count_type.bits >= 32;
    count = Negate(builder, unsigned_word ? Cast(builder, ir::kI64, count) : count);
  }
  if (builder.module().IsZero(pointer) && !builder.module().IsKnown(count)) {
    // `(char*)0 + address` is an old way to make a pointer from a number, which Clang honors too.
    const TypeId pointee = builder.TypeInfo(pointer).element;
    const uint32_t stride = pointee == ir::kVoid ? 1 : builder.types().Stride(pointee);
    const Value wide = Cast(builder, ir::kU64, count);
    const Value address = builder.Emit(Op::kMul, {wide, builder.Like(wide, stride)});
    return builder.Emit(Op::kIntegerToPointer, builder.TypeOf(pointer), {address});
  }
  return builder.Emit(Op::kOffset, {pointer, count});
}

Value PointerDifference(Builder& builder, Value left, Value right) {
  // If only one pointer is generic, Clang does not convert the other. We must, because a generic
  // pointer's bits may include a tag for its address space.
  if (builder.TypeInfo(left).space != builder.TypeInfo(right).space) {
    const bool left_is_generic = builder.TypeInfo(left).space == ir::Space::kGeneric;
    Value& named = left_is_generic ? right : left;
    named = Cast(builder, builder.TypeOf(left_is_generic ? left : right), named);
  }
  const uint32_t stride = builder.types().Stride(builder.TypeInfo(left).element);
  const Value bytes =
      builder.Emit(Op::kSub, {Cast(builder, ir::kU64, left), Cast(builder, ir::kU64, right)});
  const Value difference = builder.Convert(ir::kI64, bytes);
  if (stride == 1) return difference;
  return builder.Emit(Op::kDiv, {difference, builder.Like(difference, stride)});
}

Value PointerBinary(Builder& builder, Op op, Value left, Value right) {
  if (op != Op::kAdd && op != Op::kSub) {
    if (!builder.TypeInfo(left).is_pointer() ||
        builder.TypeInfo(right).access == ir::Access::kRead) {
      left = Cast(builder, builder.TypeOf(right), left);
    }
    return builder.Emit(op, {left, Cast(builder, builder.TypeOf(left), right)});
  }
  if (!builder.TypeInfo(right).is_pointer()) return MovePointer(builder, op, left, right);
  if (!builder.TypeInfo(left).is_pointer()) return MovePointer(builder, op, right, left);
  return PointerDifference(builder, left, right);
}

Value CastToPointer(Builder& builder, TypeId type, Value value) {
  if (builder.module().IsZero(value)) return builder.module().Zero(type);
  const Type from = builder.TypeInfo(value);
  if (!from.is_pointer()) {
    return builder.Emit(Op::kIntegerToPointer, type, {Cast(builder, ir::kU64, value)});
  }
  const ir::Space to = builder.types()[type].space;
  const bool generic = from.space == ir::Space::kGeneric || to == ir::Space::kGeneric;
  if (from.space != to && (!generic || from.space == ir::Space::kConstant)) {
    Refuse(DiagnosticCode::kTypeMismatch, builder.span(), "cannot convert a pointer from the ",
           ir::SpaceName(from.space), " address space to the ", ir::SpaceName(to), " one");
  }
  return builder.Emit(Op::kPointerCast, type, {value});
}

}  // namespace

Value Binary(Builder& builder, Op op, Value left, Value right, Flags float_flags) {
  const Type type = builder.TypeInfo(left);
  if (type.is_pointer() || builder.TypeInfo(right).is_pointer()) {
    return PointerBinary(builder, op, left, right);
  }
  if (op == Op::kShl || op == Op::kShr) return Shift(builder, op, left, right);
  right = Cast(builder, builder.TypeOf(left), right);
  if (type.of_floats()) {
    const bool rounds = op == Op::kAdd || op == Op::kSub || op == Op::kMul || op == Op::kDiv;
    return ir::Formula(builder)(op, {left, right}, rounds ? float_flags : Flags::kNone);
  }
  // In OpenCL C, integer division by zero gives an unspecified value and must not trap. The total
  // ops add no guard for a safe constant divisor.
  if (op == Op::kDiv) op = Op::kDivTotal;
  if (op == Op::kRem) op = Op::kRemTotal;
  return ir::Formula(builder)(OverflowIsUndefined(type) ? WithoutWrapping(op) : op, {left, right});
}

Value Negate(Builder& builder, Value value) {
  const Type type = builder.TypeInfo(value);
  ir::Module& module = builder.module();
  if (type.is_scalar() && type.of_floats() && module.IsKnown(value)) {
    // Flip the sign bit directly, because the folder refuses to produce an infinity.
    const uint64_t sign = uint64_t{1} << (type.bits - 1);
    return module.Bits(builder.TypeOf(value), module.constants[value.constant()].bits ^ sign);
  }
  if (type.of_unsigned()) return ir::Formula(builder)(Op::kSub, {builder.Like(value, 0), value});
  return ir::Formula(builder)(OverflowIsUndefined(type) ? Op::kNegNoWrap : Op::kNeg, {value});
}

Value Invert(Builder& builder, Value value) { return ir::Formula(builder)(Op::kNot, {value}); }

Value IsTrue(Builder& builder, Value value) {
  const Type type = builder.TypeInfo(value);
  if (type.of_bools()) return value;
  const Value zero = builder.module().Zero(builder.TypeOf(value));
  if (type.is_pointer()) return builder.Emit(Op::kNe, {value, zero});
  const Value original = BeforeConversion(builder, value);
  if (original && builder.TypeInfo(original).of_bools()) return original;
  return ir::Formula(builder)(Op::kNe, {value, zero});
}

Value FromTruth(Builder& builder, TypeId type, Value truth) {
  if (!builder.types()[type].is_vector()) return builder.Convert(type, truth);
  ir::Module& module = builder.module();
  return ir::Formula(builder)(Op::kSelect, {truth, module.Integer(type, -1), module.Zero(type)});
}

Value Cast(Builder& builder, TypeId type, Value value) {
  if (builder.TypeOf(value) == type) return value;
  if (type == ir::kBool) return IsTrue(builder, value);
  const Type from = builder.TypeInfo(value);
  const Type to = builder.types()[type];
  if (to.is_pointer()) return CastToPointer(builder, type, value);
  if (from.is_pointer()) {
    if (builder.module().IsZero(value)) return builder.module().Zero(type);
    return builder.Convert(type, builder.Emit(Op::kPointerToInteger, ir::kU64, {value}));
  }
  if (to.is_vector() && from.is_scalar()) {
    return builder.Splat(Cast(builder, to.element, value), to.count);
  }
  if (const Value original = BeforeConversion(builder, value)) {
    // Skip a widening that this cast undoes: int -> long -> short is the same as int -> short.
    const Type first = builder.TypeInfo(original);
    const bool integers = first.of_integers() && from.of_integers() && to.of_integers();
    if (integers && first.bits <= from.bits && to.bits <= from.bits) value = original;
  }
  return builder.Convert(type, value);
}

Value Reinterpret(Builder& builder, TypeId type, Value value) {
  if (builder.TypeOf(value) == type) return value;
  ir::Types& types = builder.types();
  const Type from = builder.TypeInfo(value);
  const Type to = types[type];
  if (from.is_pointer() && to.is_pointer()) return Cast(builder, type, value);
  if (from.is_pointer()) return Reinterpret(builder, type, Cast(builder, ir::kU64, value));
  if (to.is_pointer()) return Cast(builder, type, Reinterpret(builder, ir::kU64, value));
  if (from.scalar_kind == ir::TypeKind::kVoid || to.scalar_kind == ir::TypeKind::kVoid) {
    Refuse(builder.span(), "only scalars and vectors can be reinterpreted");
  }
  if (from.of_bools()) return Reinterpret(builder, type, builder.Convert(ir::kU8, value));
  if (from.is_scalar() && to.is_scalar() && builder.module().IsKnown(value)) {
    return builder.module().Bits(type, builder.module().constants[value.constant()].bits);
  }
  if (from.lanes() == 3 && to.lanes() != 3) {
    const Value padding = builder.module().Zero(from.element);
    value = builder.Construct(types.Vector(from.element, 4), {value, padding});
  } else if (to.lanes() == 3 && from.lanes() != 3) {
    constexpr std::array<uint32_t, 3> kFirstThree = {0, 1, 2};
    return builder.Swizzle(builder.Bitcast(types.Vector(to.element, 4), value), kFirstThree);
  }
  return builder.Bitcast(type, value);
}

void RemoveUnusedConversions(ir::Function& function) {
  if (!function.MayUse({Op::kConvert})) return;
  const IdMap<ir::InstId, uint32_t> uses = ir::CountUses(function);
  for (const ir::InstId inst : function.AllInsts()) {
    if (function.op(inst) == Op::kConvert && uses.Get(inst) == 0) function.Remove(inst);
  }
}

}  // namespace refract::opencl
