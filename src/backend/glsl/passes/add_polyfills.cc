#include "backend/glsl/passes/add_polyfills.h"

#include <cmath>

#include "backend/text/passes/polyfills.h"
#include "backend/text/passes/sample_inputs.h"
#include "ir/composites.h"
#include "ir/ops/formula.h"
#include "ir/rewrite.h"
#include "passes/workarounds/gl_rows.h"

namespace refract::glsl {
namespace {

using enum ir::Op;
using text::CallIntrinsic;

constexpr ir::OpSet kOps = {
    kAsin,    kAcos,        kClamp,           kMinNumber, kMaxNumber,     kCountOneBits,
    kMulHigh, kReverseBits, kFirstLeadingBit, kLdexp,     kFrexpFraction, kFrexpExponent};

// How a float is encoded.
constexpr int64_t kFractionBits = 23;
constexpr int64_t kExponentBias = 127;
constexpr int64_t kExponentMask = 0xFF;

TypeId SignedLike(Builder& b, Value value) {
  return b.types().WithScalar(b.TypeOf(value), ir::kI32);
}

Value AsUnsigned(Builder& b, Value value) {
  return b.Bitcast(b.types().UnsignedLike(b.TypeOf(value)), value);
}

// The result gets a variable before it is converted, and so gets high precision.
Value CallOnBits(Builder& b, std::string_view text, Value x) {
  return b.Bitcast(b.TypeOf(x), b.Named("result", CallIntrinsic(b, text, SignedLike(b, x), {x})));
}

// Sums neighboring bits, then pairs, nibbles, bytes and halves.
Value SumBits(Builder& b, Value value) {
  const ir::Formula f(b);
  Value x = AsUnsigned(b, value);
  for (uint32_t width = 1; width < 32; width *= 2) {
    const Value mask = b.Like(x, UINT32_MAX / ((1U << width) + 1));
    x = f(kAdd, {f(kAnd, {x, mask}), f(kAnd, {f(kShr, {x, b.Like(x, width)}), mask})});
  }
  return b.Bitcast(b.TypeOf(value), x);
}

// Sets every bit below the leading one, and counts them.
Value CountToLeadingBit(Builder& b, Value value, bool has_bit_count) {
  const ir::Formula f(b);
  Value x = value;
  if (b.TypeInfo(x).of_signed()) x = f(kXor, {x, f(kShr, {x, b.Like(x, 31)})});
  for (uint32_t shift = 1; shift < 32; shift *= 2) x = f(kOr, {x, f(kShr, {x, b.Like(x, shift)})});
  return f(kSub, {has_bit_count ? CallOnBits(b, "bitCount($0)", x) : SumBits(b, x), b.Like(x, 1)});
}

// Multiplies by two powers of two, since one alone may not fit a float.
Value ScaleInTwoSteps(Builder& b, Values operands) {
  const ir::Formula f(b);
  const Value wanted = operands[1];
  const Value exponent = f(kMin, {f(kMax, {wanted, b.Like(wanted, 2 * (1 - kExponentBias))}),
                                  b.Like(wanted, 2 * kExponentBias)});
  const Value half = f(kShr, {exponent, b.Like(exponent, 1)});
  const auto power = [&](Value n) {
    const Value biased = AsUnsigned(b, f(kAddNoWrap, {n, b.Like(n, kExponentBias)}));
    return b.Bitcast(b.TypeOf(operands[0]), f(kShl, {biased, b.Like(biased, kFractionBits)}));
  };
  return f(kMul, {f(kMul, {operands[0], power(half)}), power(f(kSubNoWrap, {exponent, half}))});
}

// A subnormal counts as zero, as WGSL allows.
Value SplitByBits(Builder& b, Op op, Value x) {
  const ir::Formula f(b);
  const Value bits = AsUnsigned(b, x);
  const auto number = [&](int64_t value) { return b.Like(bits, value); };
  const Value field = f(kAnd, {f(kShr, {bits, number(kFractionBits)}), number(kExponentMask)});
  const Value is_zero = f(kEq, {field, number(0)});
  if (op == kFrexpExponent) {
    const Value exponent = f(kSub, {field, number(kExponentBias - 1)});
    return b.Bitcast(SignedLike(b, x), f(kSelect, {is_zero, number(0), exponent}));
  }
  const Value fraction = f(kOr, {f(kAnd, {bits, number(~(kExponentMask << kFractionBits))}),
                                 number((kExponentBias - 1) << kFractionBits)});
  const Value sign = f(kAnd, {bits, number(INT32_MIN)});
  return b.Bitcast(b.TypeOf(x), f(kSelect, {is_zero, sign, fraction}));
}

Value InvertByTangent(Builder& b, Op op, Value x) {
  const ir::Formula f(b);
  const Value other_side = f(kSqrt, {f(kSub, {b.Like(x, 1), f(kMul, {x, x})})});
  return op == kAsin ? f(kAtan2, {x, other_side}) : f(kAtan2, {other_side, x});
}

class Rewriter {
 public:
  explicit Rewriter(const Options& options)
      : is_oldest_(options.glsl_version == GlslVersion::k300Es),
        avoids_find_msb_(is_oldest_ || IsOn(workarounds::kGlLeadingBit, options)),
        avoids_inverse_sines_(IsOn(workarounds::kGlInverseSines, options)) {}

  void operator()(Builder& builder, InstId inst) {
    const Op op = builder.function().op(inst);
    const auto replace = [&](const text::Polyfills::Body& body) {
      polyfills_.Replace(builder, inst, ir::Info(op).name, {"x", "y"}, body);
    };
    switch (op) {
      case kAsin:
      case kAcos:
        if (!avoids_inverse_sines_) return;
        return replace([&](Builder& b, Values x) { return InvertByTangent(b, op, x[0]); });
      case kClamp:
        return text::ExpandUnorderedClamp(builder, inst);
      case kMinNumber:
      case kMaxNumber:
        return IgnoreNans(builder, inst);
      case kCountOneBits:
        return replace([&](Builder& b, Values x) {
          return is_oldest_ ? SumBits(b, x[0]) : CallOnBits(b, "bitCount($0)", x[0]);
        });
      case kFirstLeadingBit:
        return replace([&](Builder& b, Values x) {
          return avoids_find_msb_ ? CountToLeadingBit(b, x[0], !is_oldest_)
                                  : CallOnBits(b, "findMSB($0)", x[0]);
        });
      case kMulHigh:
        // ES 3.00 lacks umulExtended, and llvmpipe 22.3 gets it wrong for a factor of 1.
        return replace([](Builder& b, Values x) { return text::MultiplyHigh(b, x[0], x[1]); });
      case kReverseBits:
        if (!is_oldest_) return;
        return replace([](Builder& b, Values x) {
          return ir::Info(kReverseBits).expand(b, b.TypeOf(x[0]), x);
        });
      case kLdexp: {
        const Value exponent = builder.function().operand(inst, 1);
        builder.function().SetOperand(inst, 1,
                                      builder.Convert(SignedLike(builder, exponent), exponent));
        if (IsLacking(builder, inst)) replace(ScaleInTwoSteps);
        return;
      }
      default:
        if (!IsLacking(builder, inst))
          return polyfills_.ReplaceFrexp(builder, inst, "frexp($0, *$1)");
        return replace([&](Builder& b, Values x) { return SplitByBits(b, op, x[0]); });
    }
  }

 private:
  // The writer refuses the other floats in ES 3.00.
  bool IsLacking(const Builder& b, InstId inst) const {
    return is_oldest_ && b.TypeInfo(b.function().operand(inst, 0)).bits == 32;
  }

  // Replaces each operand that may be a NaN with the other one.
  static void IgnoreNans(Builder& b, InstId inst) {
    ir::Module& module = b.module();
    const auto number_or = [&](Value value, Value other) {
      const auto is_number = [&](Value lane) { return !std::isnan(*module.FloatOf(lane)); };
      if (AllLanes(module, value, is_number)) return value;
      return b.Emit(kSelect, {b.Emit(kIsNan, {value}), other, value});
    };
    const ValueList operands = b.function().operands(inst);
    b.function().Rewrite(
        inst, b.function().op(inst) == kMinNumber ? kMin : kMax,
        {number_or(operands[0], operands[1]), number_or(operands[1], operands[0])});
  }

  bool is_oldest_;
  bool avoids_find_msb_;
  bool avoids_inverse_sines_;
  text::Polyfills polyfills_;
};

}  // namespace

void AddPolyfills(ir::Module& module, const Options& options) {
  text::MoveInputsToSamples(module, "gl_SamplePosition");
  ir::ForEach(module, kOps, Rewriter(options));
}

}  // namespace refract::glsl
