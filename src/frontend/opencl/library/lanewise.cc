// The maths, common and integer builtins, which work on each lane by itself.

#include <algorithm>
#include <string>
#include <string_view>

#include "base/numbers.h"
#include "frontend/opencl/emit/named_op.h"
#include "frontend/opencl/library/library.h"

namespace refract::opencl_library {
namespace {

// Builtins that are exactly an op.
constexpr opencl::NamedOp kInstructions[] = {
    {"ceil", Op::kCeil},         {"fabs", Op::kAbs},
    {"floor", Op::kFloor},       {"fmax", Op::kMaxNumber},
    {"fmin", Op::kMinNumber},    {"half_rsqrt", Op::kInverseSqrt},
    {"half_sqrt", Op::kSqrt},    {"mad", Op::kFma},
    {"max", Op::kMax},           {"min", Op::kMin},
    {"mul24", Op::kMul},         {"mul_hi", Op::kMulHigh},
    {"native_cos", Op::kCos},    {"native_divide", Op::kDiv},
    {"native_exp", Op::kExp},    {"native_exp2", Op::kExp2},
    {"native_log", Op::kLog},    {"native_log2", Op::kLog2},
    {"native_powr", Op::kPow},   {"native_rsqrt", Op::kInverseSqrt},
    {"native_sin", Op::kSin},    {"native_sqrt", Op::kSqrt},
    {"native_tan", Op::kTan},    {"rint", Op::kRoundEven},
    {"rsqrt", Op::kInverseSqrt}, {"sqrt", Op::kSqrt},
    {"trunc", Op::kTrunc},
};

// Builtins that are a scalar function of source/, which FunctionFor names.
constexpr std::string_view kArchived[] = {
    "abs_diff",     "acos",       "acosh",     "acospi",     "add_sat",    "asin",
    "asinh",        "asinpi",     "atan",      "atan2",      "atan2pi",    "atanh",
    "atanpi",       "cbrt",       "copysign",  "cos",        "cosh",       "cospi",
    "degrees",      "erf",        "erfc",      "exp",        "exp10",      "exp2",
    "expm1",        "fdim",       "fma",       "fmod",       "hadd",       "half_cos",
    "half_exp",     "half_exp10", "half_exp2", "half_log",   "half_log10", "half_log2",
    "half_powr",    "half_sin",   "half_tan",  "hypot",      "ilogb",      "ldexp",
    "lgamma",       "log",        "log10",     "log1p",      "log2",       "logb",
    "mad_hi",       "mad_sat",    "maxmag",    "minmag",     "mix",        "native_exp10",
    "native_log10", "nextafter",  "pow",       "pown",       "powr",       "radians",
    "remainder",    "rhadd",      "rootn",     "rotate",     "round",      "sign",
    "sin",          "sinh",       "sinpi",     "smoothstep", "step",       "sub_sat",
    "tan",          "tanh",       "tanpi",     "tgamma"};

// The function has the builtin's name in CamelCase. The half_ forms share the accurate function.
std::string FunctionFor(std::string_view builtin) {
  Consume(builtin, "half_");
  std::string name;
  bool starts_word = true;
  for (const char c : builtin) {
    if (c != '_') name += starts_word ? static_cast<char>(c - 'a' + 'A') : c;
    starts_word = c == '_';
  }
  return name;
}

// The builtin to use instead, for floats under -cl-fast-relaxed-math.
struct Relaxed {
  std::string_view name, replacement;
};
constexpr Relaxed kRelaxed[] = {
    {"cos", "native_cos"},
    {"exp", "native_exp"},
    {"exp10", "native_exp10"},
    {"exp2", "native_exp2"},
    {"fma", "mad"},
    {"half_exp", "native_exp"},
    {"half_exp10", "native_exp10"},
    {"half_exp2", "native_exp2"},
    {"log", "native_log"},
    {"log10", "native_log10"},
    {"log2", "native_log2"},
    {"powr", "native_powr"},
    {"sin", "native_sin"},
    {"tan", "native_tan"},
};

// Builtins that store a second result through their last argument. We compute each result
// separately, by another builtin or a function of source/. No function then takes the pointer, so
// none needs a copy for each address space.
struct TwoResults {
  std::string_view name;
  std::string_view returned, stored;
};
constexpr TwoResults kTwoResults[] = {
    {"fract", "Fract", "floor"},
    {"frexp", "FrexpFraction", "FrexpExponent"},
    {"lgamma_r", "lgamma", "GammaSign"},
    {"modf", "ModfFraction", "trunc"},
    {"remquo", "remainder", "RemquoQuotient"},
    {"sincos", "sin", "cos"},
};

Value Abs(Builder& builder, ir::TypeId result, Values x) {
  if (builder.TypeInfo(x[0]).of_unsigned()) return x[0];
  const Value bits = builder.Convert(result, x[0]);
  return builder.Emit(Op::kSelect, {TopBit(builder, x[0]),
                                    builder.Emit(Op::kSub, {builder.Like(bits, 0), bits}), bits});
}

Value Clamp(Builder& builder, ir::TypeId /*result*/, Values x) {
  if (!builder.TypeInfo(x[0]).of_floats()) return builder.Emit(Op::kClamp, x);
  return builder.Emit(Op::kMinNumber, {builder.Emit(Op::kMaxNumber, {x[0], x[1]}), x[2]});
}

Value Mad24(Builder& builder, ir::TypeId /*result*/, Values x) {
  return builder.Emit(Op::kAdd, {builder.Emit(Op::kMul, {x[0], x[1]}), x[2]});
}

// Unlike native_divide, half_divide must work over the whole range of floats.
Value PreciseQuotient(Builder& builder, ir::TypeId /*result*/, Values x) {
  return builder.Emit(Op::kDiv, x, ir::Flags::kPrecise);
}

Value Reciprocal(Builder& builder, ir::TypeId /*result*/, Values x) {
  return builder.Emit(Op::kDiv, {builder.Like(x[0], 1), x[0]});
}

Value Upsample(Builder& builder, ir::TypeId result, Values x) {
  const Value high = builder.Convert(result, x[0]);
  const Value count = builder.Like(high, builder.TypeInfo(x[0]).bits);
  return builder.Emit(Op::kOr,
                      {builder.Emit(Op::kShl, {high, count}), builder.Convert(result, x[1])});
}

// The IR's ops count bits in 32-bit words, so we widen a narrower integer, and split a 64-bit one.
template <Op kOp>
Value CountBits(Builder& builder, ir::TypeId result, Values x) {
  const Value bits = AsIntegers(builder, ir::TypeKind::kUnsigned, x[0]);
  const uint32_t width = builder.TypeInfo(bits).bits;
  Value count = builder.Emit(kOp, {ConvertLanes(builder, ir::kU32, bits)});
  if (width == 64) {
    const Value shifted = builder.Emit(Op::kShr, {bits, builder.Like(bits, 32)});
    const Value upper = builder.Emit(kOp, {ConvertLanes(builder, ir::kU32, shifted)});
    const Value first = kOp == Op::kCountLeadingZeros ? upper : count;
    count = builder.Emit(Op::kAdd, {count, upper});
    if (kOp != Op::kCountOneBits) {
      const Value goes_on = builder.Emit(Op::kEq, {first, builder.Like(first, 32)});
      count = builder.Emit(Op::kSelect, {goes_on, count, first});
    }
  } else if (width < 32 && kOp == Op::kCountLeadingZeros) {
    count = builder.Emit(Op::kSub, {count, builder.Like(count, 32 - width)});
  } else if (width < 32 && kOp == Op::kCountTrailingZeros) {
    count = builder.Emit(Op::kMin, {count, builder.Like(count, width)});
  }
  return builder.Convert(result, count);
}

Value Nan(Builder& builder, ir::TypeId result, Values x) {
  const ir::Type type = builder.types()[result];
  const Value code = AsIntegers(builder, ir::TypeKind::kUnsigned, x[0]);
  // The exponent and the quiet bit.
  const uint64_t quiet = (LowBits(type.bits - FloatPrecision(type.bits) + 1))
                         << (FloatPrecision(type.bits) - 2);
  const Value bits =
      builder.Emit(Op::kOr, {code, builder.module().Bits(builder.TypeOf(code), quiet)});
  return builder.Bitcast(result, bits);
}

// Builtins that are a few ops on whole vectors. The library's own source may call these too.
struct Formula {
  std::string_view name;
  Value (*emit)(Builder& builder, ir::TypeId result, Values arguments);
};
constexpr Formula kFormulas[] = {
    {"abs", Abs},
    {"clamp", Clamp},
    {"clz", CountBits<Op::kCountLeadingZeros>},
    {"ctz", CountBits<Op::kCountTrailingZeros>},
    {"half_divide", PreciseQuotient},
    {"half_recip", Reciprocal},
    {"mad24", Mad24},
    {"nan", Nan},
    {"native_recip", Reciprocal},
    {"popcount", CountBits<Op::kCountOneBits>},
    {"upsample", Upsample},
};

ir::ValueList SplatArguments(Builder& builder, const Call& call) {
  const uint32_t lanes = builder.types()[call.result].lanes();
  ir::ValueList splatted;
  for (const Value argument : call.arguments) splatted.push_back(builder.Splat(argument, lanes));
  return splatted;
}

// Lavapipe's trunc and roundEven are wrong for doubles. So we truncate with floor, and round by
// adding and subtracting 2^52.
Value RoundDouble(Builder& builder, Op op, Value x) {
  const Value magnitude = builder.Emit(Op::kAbs, {x});
  Value whole;
  if (op == Op::kTrunc) {
    whole = builder.Emit(Op::kFloor, {magnitude});
  } else {
    const Value no_fraction = builder.FloatLike(x, 0x1p52);
    const Value sum = builder.Emit(Op::kAdd, {magnitude, no_fraction}, ir::Flags::kPrecise);
    whole = builder.Emit(
        Op::kSelect, {builder.Emit(Op::kLt, {magnitude, no_fraction}),
                      builder.Emit(Op::kSub, {sum, no_fraction}, ir::Flags::kPrecise), magnitude});
  }
  const Value bits = AsIntegers(builder, ir::TypeKind::kSigned, x);
  const Value sign = builder.Emit(Op::kAnd, {bits, builder.Like(bits, INT64_MIN)});
  const Value with_sign =
      builder.Emit(Op::kOr, {AsIntegers(builder, ir::TypeKind::kSigned, whole), sign});
  return builder.Bitcast(builder.TypeOf(x), with_sign);
}

Value EmitInstruction(Library& library, Builder& builder, const Call& call, Op op) {
  const ir::TypeId scalar = builder.types().ScalarOf(call.result);
  if (scalar == ir::kF64 && (op == Op::kTrunc || op == Op::kRoundEven)) {
    return library.Outline(builder, call,
                           [&](Builder& body, Values x) { return RoundDouble(body, op, x[0]); });
  }
  if (scalar == ir::kF32 && call.name == "sqrt" && library.precision().rounds_float_roots) {
    return library.CallForEachLane(builder, "RoundedRoot", call.result, call.arguments);
  }
  // Compute in float, because the hardware's error in half is more than OpenCL allows.
  if (scalar == ir::kF16 && (op == Op::kSqrt || op == Op::kInverseSqrt)) {
    const Value wide = ConvertLanes(builder, ir::kF32, call.arguments[0]);
    return builder.Convert(call.result, builder.Emit(op, {wide}));
  }
  return builder.Emit(op, SplatArguments(builder, call));
}

Value EmitArchived(Library& library, Builder& builder, const Call& call) {
  const Relaxed* relaxed =
      library.precision().relaxed_math ? FindRow(kRelaxed, call.name) : nullptr;
  if (relaxed != nullptr && builder.types().ScalarOf(call.result) == ir::kF32) {
    return *EmitLanewise(library, builder, {relaxed->replacement, call.result, call.arguments});
  }
  return library.Outline(builder, call, [&](Builder& body, Values parameters) {
    return library.CallForEachLane(body, FunctionFor(call.name), call.result, parameters);
  });
}

Value EmitTwoResults(Library& library, Builder& builder, const Call& call, const TwoResults& row) {
  const Value pointer = call.arguments.back();
  const Values inputs(call.arguments.data(), call.arguments.size() - 1);
  const auto compute = [&](std::string_view name, ir::TypeId type) {
    const Emitted builtin = EmitLanewise(library, builder, {name, type, inputs});
    return builtin ? *builtin : library.CallForEachLane(builder, name, type, inputs);
  };
  // If doubles are demoted, the result is a float although the pointer leads to a double.
  const ir::TypeId pointee = builder.types().Pointee(builder.TypeOf(pointer));
  const Value stored =
      compute(row.stored, builder.types()[pointee].of_floats() ? call.result : pointee);
  builder.Store(pointer, builder.Convert(pointee, stored));
  return compute(row.returned, call.result);
}

}  // namespace

Emitted EmitLanewise(Library& library, Builder& builder, const Call& call) {
  if (const opencl::NamedOp* row = FindRow(kInstructions, call.name)) {
    return EmitInstruction(library, builder, call, row->op);
  }
  if (const Formula* row = FindRow(kFormulas, call.name)) {
    return row->emit(builder, call.result, SplatArguments(builder, call));
  }
  if (std::ranges::find(kArchived, call.name) != std::end(kArchived)) {
    return EmitArchived(library, builder, call);
  }
  if (const TwoResults* row = FindRow(kTwoResults, call.name)) {
    return EmitTwoResults(library, builder, call, *row);
  }
  return std::nullopt;
}

}  // namespace refract::opencl_library
