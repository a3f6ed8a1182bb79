// convert_*, with every rounding mode and with saturation. No target lets one instruction choose
// its rounding mode, so we either correct the result afterwards or build it from its bits.

#include <cmath>

#include "base/numbers.h"
#include "frontend/opencl/library/library.h"
#include "frontend/opencl/library/rounding.h"

namespace refract::opencl_library {
namespace {

using ir::Type;

// Returns N such that the integer type's largest value is 2^N - 1.
uint32_t MagnitudeBits(const Type& type) { return type.bits - (type.of_signed() ? 1 : 0); }

uint64_t Largest(const Type& type) { return LowBits(MagnitudeBits(type)); }

int64_t Smallest(const Type& type) {
  return type.of_signed() ? static_cast<int64_t>(~Largest(type)) : 0;
}

Value SaturateInteger(Builder& builder, TypeId result, Value x) {
  const Type from = builder.TypeInfo(x);
  const Type to = builder.types()[result];
  if (Smallest(from) < Smallest(to)) x = builder.Emit(Op::kMax, {x, builder.Like(x, Smallest(to))});
  if (Largest(from) > Largest(to)) {
    x = builder.Emit(Op::kMin, {x, builder.module().Bits(builder.TypeOf(x), Largest(to))});
  }
  return builder.Convert(result, x);
}

// Whether a float or double is above every value of an integer type. We compare with 2^N, which is
// exact as a float, because the largest integer, 2^N - 1, may not be.
Value IsAboveRange(Builder& builder, Value x, const Type& integer) {
  const double limit = std::ldexp(1.0, static_cast<int>(MagnitudeBits(integer)));
  return builder.Emit(Op::kGe, {x, builder.FloatLike(x, limit)});
}

Value SaturateFloat(Builder& builder, TypeId result, Value x) {
  const Type to = builder.types()[result];
  // Half cannot hold the bounds.
  if (builder.TypeInfo(x).bits == 16) x = ConvertLanes(builder, ir::kF32, x);
  const Value above = IsAboveRange(builder, x, to);
  const Value unfit = builder.Emit(Op::kOr, {above, builder.Emit(Op::kIsNan, {x})});
  x = builder.Emit(Op::kSelect, {unfit, builder.Like(x, 0), x});
  x = builder.Emit(Op::kMax, {x, builder.FloatLike(x, static_cast<double>(Smallest(to)))});
  return builder.Emit(
      Op::kSelect, {above, builder.module().Bits(result, Largest(to)), builder.Convert(result, x)});
}

// Rounding toward zero needs nothing here, because the conversion that follows truncates.
Value RoundToInteger(Library& library, Builder& builder, Value x, Rounding rounding) {
  if (rounding == Rounding::kUpward) return builder.Emit(Op::kCeil, {x});
  if (rounding == Rounding::kDownward) return builder.Emit(Op::kFloor, {x});
  if (rounding != Rounding::kToNearest) return x;
  return *EmitLanewise(library, builder, {"rint", builder.TypeOf(x), {x}});
}

// Converts an integer to a float with directed rounding. The device may give either neighboring
// float, so we convert back, and step to the other neighbor if it chose wrongly. Adding 1 to a
// float's encoding moves it one step away from zero.
Value RoundDirected(Builder& builder, TypeId result, Value x, Rounding rounding) {
  const Value rounded = builder.Convert(result, x);
  const Value back = SaturateFloat(builder, builder.TypeOf(x), rounded);
  const Value below = builder.Emit(Op::kLt, {back, x});
  // The largest integers may round up to 2^N, which saturates on the way back and so looks exact.
  const Value above = builder.Emit(Op::kOr, {builder.Emit(Op::kGt, {back, x}),
                                             IsAboveRange(builder, rounded, builder.TypeInfo(x))});

  const Value bits = AsIntegers(builder, ir::TypeKind::kSigned, rounded);
  const auto step_if = [&](Value wrong, int step) {
    return builder.Emit(Op::kSelect, {wrong, builder.Like(bits, step), builder.Like(bits, 0)});
  };
  const Value if_negative =
      rounding == Rounding::kDownward ? step_if(above, 1) : step_if(below, -1);
  const Value if_positive = rounding == Rounding::kUpward ? step_if(below, 1) : step_if(above, -1);
  const Value step = builder.Emit(Op::kSelect, {TopBit(builder, bits), if_negative, if_positive});
  return builder.Bitcast(result, builder.Emit(Op::kAdd, {bits, step}));
}

Value ConvertToInteger(Library& library, Builder& builder, const Call& call) {
  const Value x = call.arguments[0];
  const bool from_float = builder.TypeInfo(x).of_floats();
  const Rounding rounding = from_float ? RoundingOf(call.name) : Rounding::kDefault;
  if (call.name.find("_sat") == std::string_view::npos) {
    return builder.Convert(call.result, RoundToInteger(library, builder, x, rounding));
  }
  if (!from_float) return SaturateInteger(builder, call.result, x);
  return library.Outline(builder, call, [&](Builder& body, ir::Values parameters) {
    return SaturateFloat(body, call.result, RoundToInteger(library, body, parameters[0], rounding));
  });
}

bool IsExact(const Type& from, const Type& to) {
  return from.of_floats() ? from.bits <= to.bits : MagnitudeBits(from) <= FloatPrecision(to.bits);
}

Value ConvertToFloat(Library& library, Builder& builder, const Call& call) {
  const Type to = builder.types()[call.result];
  const Rounding rounding = RoundingOf(call.name);
  if (IsExact(builder.TypeInfo(call.arguments[0]), to) ||
      (IsToNearest(rounding) && to.bits != 16)) {
    return builder.Convert(call.result, call.arguments[0]);
  }
  return library.Outline(builder, call, [&](Builder& body, ir::Values parameters) {
    Value x = parameters[0];
    if (body.TypeInfo(x).of_integers()) {
      if (to.bits != 16) return RoundDirected(body, call.result, x, rounding);
      // Going through float is safe: an integer that float has to round is far beyond half's range.
      x = ConvertLanes(body, ir::kF32, x);
    }
    return body.Bitcast(call.result, library.Encode(body, x, to.bits, rounding));
  });
}

}  // namespace

Emitted EmitConversion(Library& library, Builder& builder, const Call& call) {
  if (!call.name.starts_with("convert_")) return std::nullopt;
  return builder.types()[call.result].of_floats() ? ConvertToFloat(library, builder, call)
                                                  : ConvertToInteger(library, builder, call);
}

}  // namespace refract::opencl_library
