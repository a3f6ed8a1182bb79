// The pass has two steps. First each op that depends on the width is spelled out in 32 bits,
// between conversions that change no value. Then the types are replaced, which makes those
// conversions idle.
#include "passes/legalize/widen_narrow_integers.h"

#include <cstdint>

#include "ir/composites.h"
#include "ir/rewrite.h"
#include "passes/common/replace_types.h"
#include "passes/legalize/expand_ops.h"

namespace refract::passes {
namespace {

using ir::kU32;

constexpr uint32_t kWordBits = 32;

// These ops can give an out-of-range result from operands that are in range.
constexpr ir::OpSet kMayOverflow = {Op::kAdd,
                                    Op::kSub,
                                    Op::kMul,
                                    Op::kNeg,
                                    Op::kAddNoWrap,
                                    Op::kSubNoWrap,
                                    Op::kMulNoWrap,
                                    Op::kNegNoWrap,
                                    Op::kDiv,
                                    Op::kDivTotal,
                                    Op::kNot,
                                    Op::kAbs,
                                    Op::kShl,
                                    Op::kDot,
                                    Op::kSubgroupAdd,
                                    Op::kSubgroupMul,
                                    Op::kSubgroupInclusiveAdd,
                                    Op::kSubgroupInclusiveMul,
                                    Op::kSubgroupExclusiveAdd,
                                    Op::kSubgroupExclusiveMul};
// These ops are expanded first, while their narrow width is still known.
constexpr ir::OpSet kExpanded = {Op::kShlMasked, Op::kShrMasked, Op::kConvertClamped};

class NarrowTypes {
 public:
  NarrowTypes(ir::Types& types, FeatureSet features) : types_(types), features_(features) {}

  bool IsLacking(TypeId id) const {
    const ir::Type type = types_[id];
    return type.of_integers() && ((type.bits == 8 && !features_.Has(Feature::kInt8)) ||
                                  (type.bits == 16 && !features_.Has(Feature::kInt16)));
  }

  TypeId Widened(TypeId id) const {
    if (!IsLacking(id)) return id;
    return types_.WithScalar(id, types_[id].of_signed() ? ir::kI32 : kU32);
  }

 private:
  ir::Types& types_;
  FeatureSet features_;
};

class Widener {
 public:
  Widener(ir::Module& module, ir::Function& function, const NarrowTypes& narrow)
      : function_(function), builder_(module, function), types_(module.types), narrow_(narrow) {}

  void Run();

 private:
  Value Rewrite(InstId inst);
  Value Convert(TypeId type, Value value);
  Value Bitcast(TypeId type, Value value);
  ValueList Pack(Value value);
  Value Unpack(TypeId type, const ValueList& words);

  Value Widen(Value value) {
    return builder_.Convert(narrow_.Widened(builder_.TypeOf(value)), value);
  }
  Value Wrap(TypeId type, Value wide);

  ir::Function& function_;
  ir::Builder builder_;
  ir::Types& types_;
  const NarrowTypes& narrow_;
};

void Widener::Run() {
  ir::ForEach(builder_.module(), function_, kExpanded, [&](ir::Builder& builder, InstId inst) {
    if (narrow_.IsLacking(function_[inst].type)) Expand(builder, inst);
  });
  constexpr ir::OpSet kOps = kMayOverflow | ir::OpSet{Op::kMulHigh, Op::kConvert, Op::kBitcast};
  ir::ForEach(builder_.module(), function_, kOps, [&](ir::Builder& /*builder*/, InstId inst) {
    builder_.MoveBefore(inst);
    if (const Value rewritten = Rewrite(inst)) function_.Replace(inst, rewritten);
  });
}

// Returns an absent value if the instruction needs no change.
Value Widener::Rewrite(InstId inst) {
  const ir::Inst record = function_[inst];
  ValueList operands = function_.operands(inst);
  if (record.op == Op::kBitcast) return Bitcast(record.type, operands[0]);
  if (!narrow_.IsLacking(record.type)) return {};
  if (record.op == Op::kConvert) return Convert(record.type, operands[0]);

  for (Value& operand : operands) operand = Widen(operand);
  if (record.op != Op::kMulHigh) return Wrap(record.type, builder_.Emit(record.op, operands));
  const Value product = builder_.Emit(Op::kMul, operands);
  const Value bits = builder_.Like(product, types_[record.type].bits);
  return builder_.Convert(record.type, builder_.Emit(Op::kShr, {product, bits}));
}

Value Widener::Convert(TypeId type, Value value) {
  const ir::Type from = builder_.TypeInfo(value);
  const ir::Type to = types_[type];
  const bool always_fits = from.of_bools() || (from.of_integers() && from.bits < to.bits &&
                                               (from.of_unsigned() || to.of_signed()));
  return always_fits ? Value() : Wrap(type, builder_.Convert(narrow_.Widened(type), value));
}

Value Widener::Bitcast(TypeId type, Value value) {
  const TypeId from = builder_.TypeOf(value);
  if (!narrow_.IsLacking(type) && !narrow_.IsLacking(from)) return {};
  if (types_[type].of_integers() && types_[from].of_integers() &&
      types_[type].bits == types_[from].bits) {
    return Convert(type, value);
  }
  return Unpack(type, Pack(value));
}

// Returns the bits of a scalar or vector as u32 values. The last is padded with zeros.
ValueList Widener::Pack(Value value) {
  const ir::Type type = builder_.TypeInfo(value);
  ValueList words;
  if (type.bits >= kWordBits) {
    const uint32_t count = type.size / 4;
    const Value all = builder_.Bitcast(types_.Vector(kU32, count), value);
    for (uint32_t i = 0; i < count; ++i) words.push_back(Lane(builder_, all, i));
    return words;
  }
  for (uint32_t i = 0; i < type.lanes(); ++i) {
    Value lane = Lane(builder_, value, i);
    lane = type.of_floats() ? builder_.Bitcast(kU32, builder_.Splat(lane, 2))
                            : builder_.Convert(kU32, lane);
    lane = builder_.Emit(Op::kAnd, {lane, builder_.U32((1U << type.bits) - 1)});
    const uint32_t position = (i * type.bits) % kWordBits;
    if (position == 0) {
      words.push_back(lane);
    } else {
      lane = builder_.Emit(Op::kShl, {lane, builder_.U32(position)});
      words.back() = builder_.Emit(Op::kOr, {words.back(), lane});
    }
  }
  return words;
}

Value Widener::Unpack(TypeId type, const ValueList& words) {
  const ir::Type info = types_[type];
  if (info.bits >= kWordBits) {
    return builder_.Bitcast(type, builder_.Construct(types_.Vector(kU32, info.size / 4), words));
  }
  const TypeId scalar = types_.ScalarOf(type);
  ValueList lanes;
  for (uint32_t i = 0; i < info.lanes(); ++i) {
    const uint32_t position = (i * info.bits) % kWordBits;
    const Value word = words[i * info.bits / kWordBits];
    const Value bits = builder_.Emit(Op::kShr, {word, builder_.U32(position)});
    if (info.of_floats()) {
      lanes.push_back(builder_.Extract(builder_.Bitcast(types_.Vector(scalar, 2), bits), 0));
    } else {
      const Value lane = builder_.Convert(narrow_.Widened(scalar), bits);
      lanes.push_back(narrow_.IsLacking(scalar) ? Wrap(scalar, lane) : lane);
    }
  }
  return builder_.Construct(type, lanes);
}

// The low bits of `wide`, as a value of the narrow `type`.
Value Widener::Wrap(TypeId type, Value wide) {
  const ir::Type narrow = types_[type];
  if (narrow.of_signed()) {
    const Value spare_bits = builder_.Like(wide, kWordBits - narrow.bits);
    wide = builder_.Emit(Op::kShr, {builder_.Emit(Op::kShl, {wide, spare_bits}), spare_bits});
  } else {
    wide = builder_.Emit(Op::kAnd, {wide, builder_.Like(wide, (1 << narrow.bits) - 1)});
  }
  return builder_.Convert(type, wide);
}

}  // namespace

void WidenNarrowIntegers(ir::Module& module, const Options& options) {
  const FeatureSet features = options.features;
  if (features.Has(Feature::kInt8) && features.Has(Feature::kInt16)) return;
  const NarrowTypes narrow(module.types, features);
  for (const ir::FunctionId id : module.functions) Widener(module, module[id], narrow).Run();
  ReplaceTypes(
      module, [&](TypeId type) { return narrow.Widened(type); },
      [&](Value constant, TypeId type) { return ir::Builder(module).Convert(type, constant); });
  ir::ForEach(module, {Op::kConvert}, [](ir::Builder& builder, InstId inst) {
    const Value operand = builder.function().operand(inst, 0);
    if (builder.TypeOf(operand) == builder.TypeOf(inst)) builder.function().Replace(inst, operand);
  });
}

}  // namespace refract::passes
