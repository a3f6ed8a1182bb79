#include "passes/optimize/narrow_integers.h"

#include <optional>

#include "ir/builder.h"
#include "ir/op_table.h"

namespace refract::passes {
namespace {

using ir::kI32;
using ir::kU32;
using ir::Type;

constexpr ir::OpSet kLeftAlone =
    ir::OpsIn(ir::Category::kControlFlow) | ir::OpSet{Op::kVar, Op::kLoad, Op::kStore};

// What is known of a 64-bit integer without computing in 64 bits.
struct Narrow {
  Value low;                 // Its low half, as a u32. If this is absent, nothing is known.
  bool is_unsigned = false;  // The integer is `low`, zero-extended.
  bool is_signed = false;    // The integer is `low`, sign-extended.

  bool is_whole() const { return is_unsigned || is_signed; }
};

bool IsWide(const Type& type) { return type.is_scalar() && type.of_integers() && type.bits == 64; }

// Returns the op that computes the low half of this op's result from the low halves of its
// operands, if there is one.
std::optional<Op> OnLowHalves(Op op) {
  switch (op) {
    case Op::kAddNoWrap:
      return Op::kAdd;
    case Op::kSubNoWrap:
      return Op::kSub;
    case Op::kMulNoWrap:
      return Op::kMul;
    case Op::kNegNoWrap:
      return Op::kNeg;
    default:
      constexpr ir::OpSet kSame = {Op::kAdd, Op::kSub, Op::kMul, Op::kNeg,
                                   Op::kAnd, Op::kOr,  Op::kXor, Op::kNot};
      return kSame.Has(op) ? std::optional(op) : std::nullopt;
  }
}

class Narrower {
 public:
  Narrower(ir::Module& module, ir::Function& function)
      : module_(module), function_(function), builder_(module, function) {}

  void Run();

 private:
  Narrow Operand(InstId inst, uint32_t index);
  Narrow Compute(InstId inst);
  Narrow ComputeShift(InstId inst);
  Value Convert(InstId inst);
  Value Compare(InstId inst);

  ir::Module& module_;
  ir::Function& function_;
  ir::Builder builder_;
  IdMap<InstId, Narrow> known_;
};

void Narrower::Run() {
  for (const InstId inst : function_.AllInsts()) {
    const Op op = function_.op(inst);
    if (kLeftAlone.Has(op) || function_[inst].operand_count == 0) continue;
    builder_.MoveBefore(inst);
    if (IsWide(module_.types[function_[inst].type]) && op != Op::kExtract) {
      const Narrow narrow = Compute(inst);
      known_[inst] = narrow;
    } else if (op == Op::kAccess || op == Op::kExtract) {
      // An index that is in range fits in 32 bits.
      const Value index = function_.operand(inst, 1);
      if (!IsWide(builder_.TypeInfo(index))) continue;
      const Value low = Operand(inst, 1).low;
      function_.SetOperand(inst, 1, low ? low : builder_.Convert(kU32, index));
    } else if (op == Op::kConvert || ir::kComparisonOps.Has(op)) {
      const Value narrow = op == Op::kConvert ? Convert(inst) : Compare(inst);
      if (narrow) function_.Replace(inst, narrow);
    }
  }
}

Narrow Narrower::Operand(InstId inst, uint32_t index) {
  const Value value = function_.operand(inst, index);
  if (value.inst()) return known_.Get(value.inst());
  if (!IsWide(builder_.TypeInfo(value))) return {};
  const int64_t number = *module_.IntegerOf(value);
  return {.low = module_.U32(static_cast<uint32_t>(number)),
          .is_unsigned = number == static_cast<uint32_t>(number),
          .is_signed = number == static_cast<int32_t>(number)};
}

Narrow Narrower::Compute(InstId inst) {
  const Op op = function_.op(inst);
  if (ir::kShiftOps.Has(op)) return ComputeShift(inst);
  if (op == Op::kConvert || op == Op::kBitcast) {
    const Value source = function_.operand(inst, 0);
    const Type from = builder_.TypeInfo(source);
    if (IsWide(from)) return Operand(inst, 0);
    if (op == Op::kBitcast || from.of_floats()) return {};
    return {builder_.Convert(kU32, source), !from.of_signed(), from.of_signed() || from.bits < 32};
  }

  const uint32_t count = function_[inst].operand_count;
  const Narrow left = Operand(inst, op == Op::kSelect ? 1 : 0);
  const Narrow right = Operand(inst, count - 1);
  if (!left.low || !right.low) return {};
  const bool both_unsigned = left.is_unsigned && right.is_unsigned;
  if (op == Op::kSelect) {
    return {builder_.Emit(op, {function_.operand(inst, 0), left.low, right.low}), both_unsigned,
            left.is_signed && right.is_signed};
  }
  if (const std::optional<Op> narrow_op = OnLowHalves(op)) {
    return {count == 1 ? builder_.Emit(*narrow_op, {left.low})
                       : builder_.Emit(*narrow_op, {left.low, right.low}),
            op == Op::kAnd && (left.is_unsigned || right.is_unsigned)};
  }
  constexpr ir::OpSet kNeverGrow = {Op::kDiv,      Op::kRem, Op::kDivTotal,
                                    Op::kRemTotal, Op::kMin, Op::kMax};
  if (!kNeverGrow.Has(op) || !both_unsigned) return {};
  return {builder_.Emit(op, {left.low, right.low}), true};
}

Narrow Narrower::ComputeShift(InstId inst) {
  const Narrow value = Operand(inst, 0);
  const std::optional<int64_t> known = module_.IntegerOf(function_.operand(inst, 1));
  if (!value.low || !known) return {};
  const auto count = static_cast<uint32_t>(*known & 63);
  const bool is_left = function_.op(inst) == Op::kShl || function_.op(inst) == Op::kShlMasked;
  if (!is_left && !value.is_unsigned) return {};
  if (count >= 32) return {module_.U32(0), !is_left};
  return {builder_.Emit(is_left ? Op::kShl : Op::kShr, {value.low, module_.U32(count)}), !is_left};
}

Value Narrower::Convert(InstId inst) {
  const Narrow source = Operand(inst, 0);
  const ir::TypeId type = function_[inst].type;
  if (source.is_unsigned || (source.low && module_.types[type].of_integers())) {
    return builder_.Convert(type, source.low);
  }
  if (!source.is_signed || !builder_.TypeInfo(function_.operand(inst, 0)).of_signed()) return {};
  return builder_.Convert(type, builder_.Convert(kI32, source.low));
}

Value Narrower::Compare(InstId inst) {
  const Op op = function_.op(inst);
  const Narrow left = Operand(inst, 0);
  const Narrow right = Operand(inst, 1);
  if (!left.is_whole() || !right.is_whole()) return {};
  const bool as_signed = builder_.TypeInfo(function_.operand(inst, 0)).of_signed();
  const auto compare = [&](ir::TypeId type) {
    return builder_.Emit(op, {builder_.Convert(type, left.low), builder_.Convert(type, right.low)});
  };
  if (left.is_unsigned && right.is_unsigned) return compare(kU32);
  if (left.is_signed && right.is_signed) return compare(as_signed ? kI32 : kU32);

  // One operand is sign-extended and the other is zero-extended. If the first is negative, it is
  // the smaller as an i64 and the larger as a u64. Otherwise we can compare the low halves.
  const Value sign = builder_.Convert(kI32, left.is_signed ? left.low : right.low);
  const Value is_negative = builder_.Emit(Op::kLt, {sign, module_.I32(0)});
  const bool left_is_less = left.is_signed == as_signed;
  const Value verdict =
      ir::Fold(module_, op, ir::kBool, {module_.U32(left_is_less ? 0 : 2), module_.U32(1)}).value;
  return builder_.Emit(Op::kSelect, {is_negative, verdict, compare(kU32)});
}

// Whether any of a function's instructions, or any of a module's constants, is a 64-bit integer.
template <typename Key>
bool HasWide(const auto& values, uint32_t count) {
  for (uint32_t index = 0; index < count; ++index) {
    const ir::TypeId type = values[Key(index)].type;
    if (type == ir::kI64 || type == ir::kU64) return true;
  }
  return false;
}

}  // namespace

void NarrowIntegers(ir::Module& module) {
  const bool has_wide_constants =
      HasWide<ir::ConstantId>(module.constants, module.constants.size());
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    if (has_wide_constants || HasWide<InstId>(function, function.inst_count()))
      Narrower(module, function).Run();
  }
}

}  // namespace refract::passes
