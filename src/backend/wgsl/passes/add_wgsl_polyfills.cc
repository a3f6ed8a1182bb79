#include "backend/wgsl/passes/add_wgsl_polyfills.h"

#include <cstdint>

#include "backend/text/passes/polyfills.h"
#include "ir/ops/formula.h"
#include "ir/rewrite.h"

namespace refract::wgsl_writer {
namespace {

using enum ir::Op;

constexpr int64_t kInfinityBits = 0x7F800000;
constexpr int64_t kMostSubgroupLanes = 128;
constexpr uint32_t kQuadLanes = 4;

// A WGSL compiler may assume that no float is a NaN or an infinity, so we compare the bits.
Value CompareWithInfinity(Builder& b, Op comparison, Value x) {
  const Value wide = b.Convert(b.types().WithScalar(b.TypeOf(x), ir::kF32), x);
  const Value bits = b.Bitcast(b.types().WithScalar(b.TypeOf(x), ir::kU32), wide);
  const Value magnitude = b.Emit(kAnd, {bits, b.Like(bits, INT32_MAX)});
  return b.Emit(comparison, {magnitude, b.Like(bits, kInfinityBits)});
}

Value ExtremeNumber(Builder& b, Op extreme, Value x, Value y) {
  const Value unless_y =
      b.Emit(kSelect, {CompareWithInfinity(b, kGt, y), x, b.Emit(extreme, {x, y})});
  return b.Emit(kSelect, {CompareWithInfinity(b, kGt, x), y, unless_y});
}

// Long multiplication with digits of 16 bits.
Value MultiplyHigh(Builder& b, Value x, Value y) {
  const ir::Formula f(b);
  const TypeId type = b.TypeOf(x);
  const Value ux = b.Convert(b.types().UnsignedLike(type), x);
  const Value uy = b.Convert(b.TypeOf(ux), y);
  const auto low = [&](Value value) { return f(kAnd, {value, b.Like(value, UINT16_MAX)}); };
  const auto high = [&](Value value) { return f(kShr, {value, b.Like(value, 16)}); };
  const Value first = f(kAdd, {f(kMul, {high(ux), low(uy)}), high(f(kMul, {low(ux), low(uy)}))});
  const Value second = f(kAdd, {f(kMul, {low(ux), high(uy)}), low(first)});
  const Value product = b.Convert(
      type, f(kAdd, {f(kAdd, {f(kMul, {high(ux), high(uy)}), high(first)}), high(second)}));
  if (b.types()[type].of_unsigned()) return product;
  // Read as unsigned, a negative factor is too large by 2^32.
  const auto excess = [&](Value factor, Value other) {
    return f(kAnd, {f(kShr, {factor, b.Like(ux, 31)}), other});
  };
  return f(kSub, {f(kSub, {product, excess(x, y)}), excess(y, x)});
}

void ConvertSecondOperand(Builder& b, InstId inst, TypeId scalar) {
  const Value operand = b.function().operand(inst, 1);
  b.function().SetOperand(inst, 1,
                          b.Convert(b.types().WithScalar(b.TypeOf(operand), scalar), operand));
}

void Rewrite(Builder& b, InstId inst, text::Polyfills& polyfills) {
  ir::Function& function = b.function();
  const Op op = function.op(inst);
  const ir::Type type = b.TypeInfo(inst);
  const ValueList operands = function.operands(inst);
  const auto polyfill = [&](const text::Polyfills::Body& body) {
    polyfills.Replace(b, inst, Info(op).name, {"x", "y"}, body);
  };
  switch (op) {
    case kNeg:
    case kNegNoWrap:
      if (type.of_unsigned()) function.Rewrite(inst, kSub, {b.Like(inst, 0), operands[0]});
      return;
    case kFrexpFraction:
    case kFrexpExponent: {
      // wgpu has no frexp for f16. Every f16 is an f32 too, so this gives the same result.
      if (b.TypeInfo(operands[0]).bits != 16) return;
      const Value wide = b.Convert(b.types().WithScalar(b.TypeOf(inst), ir::kF32), operands[0]);
      return function.Replace(inst, b.Convert(b.TypeOf(inst), b.Emit(op, {wide})));
    }
    case kLdexp:
      return ConvertSecondOperand(b, inst, ir::kI32);
    case kIsNan:
    case kIsInf:
      return polyfill([&](Builder& in, Values x) {
        return CompareWithInfinity(in, op == kIsNan ? kGt : kEq, x[0]);
      });
    case kMinNumber:
    case kMaxNumber:
      return polyfill([&](Builder& in, Values x) {
        return ExtremeNumber(in, op == kMinNumber ? kMin : kMax, x[0], x[1]);
      });
    case kMulHigh:
      return polyfill([](Builder& in, Values x) { return MultiplyHigh(in, x[0], x[1]); });
    case kSubgroupBroadcast:
      if (b.module().IntegerOf(operands[1]).value_or(kMostSubgroupLanes) < kMostSubgroupLanes)
        return;
      return function.Rewrite(inst, kSubgroupShuffle, operands);
    case kQuadBroadcast:  // A lane outside the quad gives an undefined value.
      return function.SetOperand(inst, 1, b.U32(*b.module().IntegerOf(operands[1]) % kQuadLanes));
    default:
      ConvertSecondOperand(b, inst, ir::kU32);
  }
}

}  // namespace

void AddWgslPolyfills(ir::Module& module) {
  constexpr ir::OpSet kRewritten =
      ir::kShiftOps |
      ir::OpSet{
          kNeg,       kNegNoWrap, kFrexpFraction, kFrexpExponent,     kLdexp,        kIsNan, kIsInf,
          kMinNumber, kMaxNumber, kMulHigh,       kSubgroupBroadcast, kQuadBroadcast};
  text::Polyfills polyfills;
  ir::ForEach(module, kRewritten, [&](Builder& b, InstId inst) { Rewrite(b, inst, polyfills); });

  for (const ir::EntryPoint& entry : module.entry_points) {
    ir::ForEach(module, module[entry.function], {kWorkgroupSize}, [&](Builder& b, InstId inst) {
      const auto side = [&](uint32_t axis) {
        return b.Convert(ir::kU32, entry.workgroup_size[axis]);
      };
      b.function().Replace(inst, ir::Formula(b).Build(b.TypeOf(inst), side));
    });
  }
}

}  // namespace refract::wgsl_writer
