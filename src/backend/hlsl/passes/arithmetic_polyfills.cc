#include "backend/hlsl/passes/arithmetic_polyfills.h"

#include <algorithm>
#include <string>

#include "backend/text/passes/polyfills.h"
#include "base/concat.h"
#include "ir/composites.h"
#include "ir/ops/formula.h"
#include "ir/rewrite.h"
#include "ir/text/text.h"

namespace refract::hlsl {
namespace {

using enum ir::Op;
using ir::Formula;
using text::CallIntrinsic;

constexpr int64_t kFractionBits = 23;
constexpr int64_t kExponentBias = 127;
constexpr int64_t kExponentMask = 0xFF;

TypeId Unsigned(uint32_t bits) { return ir::Types::Scalar(ir::TypeKind::kUnsigned, bits); }

Value Widen(Builder& b, Value x) {
  return b.Convert(b.types().WithScalar(b.TypeOf(x), ir::kF32), x);
}

// These are the formulas from which WGSL takes the functions' accuracy. Taking the sign out of
// asinh keeps a negative operand from cancelling the root.
Value InverseHyperbolic(Builder& b, Op op, Value given) {
  const Formula f(b);
  const Value x = Widen(b, given);
  const Value one = b.Like(x, 1);
  Value result;
  if (op == kAtanh) {
    const Value ratio = f(kDiv, {f(kAdd, {one, x}), f(kSub, {one, x})});
    result = f(kMul, {f(kLog, {ratio}), b.FloatLike(x, 0.5)});
  } else {
    const Value root = f(kSqrt, {f(op == kAsinh ? kAdd : kSub, {f(kMul, {x, x}), one})});
    result = f(kLog, {f(kAdd, {op == kAsinh ? f(kAbs, {x}) : x, root})});
    if (op == kAsinh) result = f(kMul, {f(kSign, {x}), result});
  }
  return b.Convert(b.TypeOf(given), result);
}

// HLSL's frexp loses the sign. A subnormal float counts as zero, as it does in all of Direct3D's
// arithmetic, and a subnormal half is a normal float.
Value Frexp(Builder& b, Op op, Value given) {
  const Formula f(b);
  const Value x = Widen(b, given);
  const Value bits = b.Named("bits", b.Bitcast(b.types().UnsignedLike(b.TypeOf(x)), x));
  const Value field =
      f(kAnd, {f(kShr, {bits, b.Like(bits, kFractionBits)}), b.Like(bits, kExponentMask)});
  const Value is_zero = f(kEq, {field, b.Like(bits, 0)});
  if (op == kFrexpExponent) {
    const Value exponent = f(kSub, {field, b.Like(bits, kExponentBias - 1)});
    return b.Bitcast(b.types().WithScalar(b.TypeOf(x), ir::kI32),
                     f(kSelect, {is_zero, b.Like(bits, 0), exponent}));
  }
  const Value rest = f(kAnd, {bits, b.Like(bits, ~(kExponentMask << kFractionBits) & UINT32_MAX)});
  const Value halved = f(kOr, {rest, b.Like(bits, (kExponentBias - 1) << kFractionBits)});
  return b.Convert(b.TypeOf(given), f(kSelect, {is_zero, x, b.Bitcast(b.TypeOf(x), halved)}));
}

// Multiplies by two exact powers of two, since one may overflow where the result does not.
Value Ldexp(Builder& b, Values given) {
  const Formula f(b);
  Value x = Widen(b, given[0]);
  Value exponent = b.Convert(b.types().WithScalar(b.TypeOf(x), ir::kI32), given[1]);
  exponent = f(kMax, {exponent, b.Like(exponent, 2 * (1 - kExponentBias))});
  exponent = b.Named("total", f(kMin, {exponent, b.Like(exponent, 2 * kExponentBias)}));
  const Value first = b.Named("first", f(kShr, {exponent, b.Like(exponent, 1)}));
  for (const Value part : {first, f(kSubNoWrap, {exponent, first})}) {
    const Value field = f(kAddNoWrap, {part, b.Like(part, kExponentBias)});
    const Value power = b.Bitcast(b.TypeOf(x), f(kShl, {field, b.Like(part, kFractionBits)}));
    x = f(kMul, {x, power}, Flags::kPrecise);
  }
  return b.Convert(b.TypeOf(given[0]), x);
}

Value PackHalves(Builder& b, Value x) {
  const Formula f(b);
  const Value halves =
      b.Named("halves", CallIntrinsic(b, "f32tof16($0)", b.types().Vector(ir::kU32, 2), {x}));
  return f(kOr, {b.Extract(halves, 0), f(kShl, {b.Extract(halves, 1), b.U32(16)})});
}

Value UnpackHalves(Builder& b, Value word) {
  const Value halves =
      b.Construct(b.types().Vector(ir::kU32, 2),
                  {b.Emit(kAnd, {word, b.U32(UINT16_MAX)}), b.Emit(kShr, {word, b.U32(16)})});
  return CallIntrinsic(b, "f16tof32($0)", b.types().Vector(ir::kF32, 2), {halves});
}

bool IsOfDoubles(const ir::Type& type) { return type.of_floats() && type.bits == 64; }

// Returns the value's bits as unsigned integers, lowest first. A double gives two words.
ValueList SplitIntoIntegers(Builder& b, Value value) {
  const ir::Type type = b.TypeInfo(value);
  ValueList pieces;
  for (uint32_t lane = 0; lane < type.lanes(); ++lane) {
    const Value x = ir::Lane(b, value, lane);
    if (!IsOfDoubles(type)) {
      pieces.push_back(b.Bitcast(Unsigned(type.bits), x));
      continue;
    }
    const Value low = b.Named("low", b.Var(ir::kU32));
    const Value high = b.Named("high", b.Var(ir::kU32));
    CallIntrinsic(b, "asuint($0, $1, $2)", ir::kVoid, {x, low, high});
    pieces.insert(pieces.end(), {b.Load(low), b.Load(high)});
  }
  return pieces;
}

// HLSL casts the bits only of a lane of 16 or 32 bits, to one as wide.
Value Recast(Builder& b, TypeId result, Value value) {
  const ValueList pieces = SplitIntoIntegers(b, value);
  const uint32_t from = b.TypeInfo(pieces[0]).bits;
  const ir::Type type = b.types()[result];
  const uint32_t to = IsOfDoubles(type) ? 32 : type.bits;
  const auto integer = [&](uint32_t index) {
    Value joined;
    for (uint32_t bit = index * to; bit < (index + 1) * to; bit += from) {
      Value piece = pieces[bit / from];
      if (bit % from != 0) piece = b.Emit(kShr, {piece, b.U32(bit % from)});
      piece = b.Convert(Unsigned(to), piece);
      joined = joined ? b.Emit(kOr, {joined, b.Emit(kShl, {piece, b.U32(bit % to)})}) : piece;
    }
    return joined;
  };
  const auto lane = [&](uint32_t index) {
    if (!IsOfDoubles(type)) return b.Bitcast(b.types().ScalarOf(result), integer(index));
    return CallIntrinsic(b, "asdouble($0, $1)", ir::kF64,
                         {integer(2 * index), integer((2 * index) + 1)});
  };
  return type.is_scalar() ? lane(0) : Formula(b).Build(result, lane);
}

Value Compute(Builder& b, Op op, TypeId result, Values given) {
  switch (op) {
    case kBitcast:
      return Recast(b, result, given[0]);
    case kFrexpFraction:
    case kFrexpExponent:
      return Frexp(b, op, given[0]);
    case kLdexp:
      return Ldexp(b, given);
    case kMulHigh:
      return text::MultiplyHigh(b, given[0], given[1]);
    case kPack2x16Float:
      return PackHalves(b, given[0]);
    case kUnpack2x16Float:
      return UnpackHalves(b, given[0]);
    case kFwidthFine:
      return b.Emit(kAdd, {b.Emit(kAbs, {b.Emit(kDpdxFine, given)}),
                           b.Emit(kAbs, {b.Emit(kDpdyFine, given)})});
    default:
      return InverseHyperbolic(b, op, given[0]);
  }
}

}  // namespace

void AddArithmeticPolyfills(ir::Module& module) {
  constexpr ir::OpSet kOps = {kBitcast,       kFrexpFraction,   kFrexpExponent, kLdexp, kMulHigh,
                              kPack2x16Float, kUnpack2x16Float, kFwidthFine,    kAsinh, kAcosh,
                              kAtanh};
  text::Polyfills polyfills;
  ir::ForEach(module, kOps, [&](Builder& builder, InstId inst) {
    const ir::Inst record = builder.function()[inst];
    const ir::Type from = builder.TypeInfo(builder.function().operand(inst, 0));
    std::string stem(ir::Info(record.op).name);
    if (record.op == kBitcast) {
      const ir::Type to = module.types[record.type];
      if (from.bits == to.bits && !IsOfDoubles(from) && !IsOfDoubles(to)) return;
      stem = TypeInName(module, record.type) + "_from_bits";
    } else if (from.bits == 64 && record.op != kMulHigh) {
      Refuse(builder.span(), Concat("HLSL has no '", stem, "' for 64-bit values"));
    }
    std::ranges::replace(stem, '.', '_');
    polyfills.Replace(builder, inst, stem, {"x", "y"}, [&](Builder& b, Values given) {
      return Compute(b, record.op, record.type, given);
    });
  });
}

}  // namespace refract::hlsl
