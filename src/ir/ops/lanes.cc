#include "ir/ops/lanes.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/math/math.h"

namespace refract::ir {
namespace {

bool CheckDivisor(Lanes& lanes) {
  if (lanes.Bits(1) == 0) lanes.error = FoldError::kDivisionByZero;
  return lanes.Bits(1) != 0;
}

bool CheckShiftCount(Lanes& lanes) {
  if (lanes.Bits(1) >= lanes.width()) lanes.error = FoldError::kOutOfRange;
  return lanes.Bits(1) < lanes.width();
}

void ConvertToFloat(Lanes& lanes) {
  double value = 0;
  if (lanes.is_float()) {
    value = lanes.Float(0);
  } else {
    // Convert straight to float, because going through double would round a 64-bit integer twice.
    value = lanes.result.width == 32 ? ToFloat<float>(lanes.Integer(0))
                                     : ToFloat<double>(lanes.Integer(0));
  }
  // In WGSL a value just above the largest float is an overflow, even if it would round down.
  lanes.SetFloat(std::fabs(value) > LargestFloat(lanes.result.width) ? HUGE_VAL : value);
}

}  // namespace

void Lanes::SetExact(WideInteger value) {
  const WideInteger range = WideInteger{1} << result.width;
  const WideInteger lowest = result.kind == TypeKind::kSigned ? -(range >> 1) : 0;
  if (value < lowest || value >= lowest + range) error = FoldError::kOverflow;
  result.bits = static_cast<uint64_t>(value);
}

void Lanes::SetFloat(double value) {
  result.bits = EncodeFloat(value, result.width);
  if (!std::isfinite(DecodeFloat(result.bits, result.width))) error = FoldError::kNotFinite;
}

void FoldConvert(Lanes& lanes) {
  if (lanes.result.kind == TypeKind::kFloat) {
    ConvertToFloat(lanes);
  } else if (lanes.result.kind == TypeKind::kBool) {
    lanes.SetBool(lanes.is_float() ? lanes.Float(0) != 0 : lanes.Bits(0) != 0);
  } else if (!lanes.is_float()) {
    lanes.SetBits(static_cast<uint64_t>(lanes.Integer(0)));
  } else if (std::fabs(lanes.Float(0)) < 0x1p64) {
    lanes.SetExact(WithSign(lanes.Float(0) < 0, static_cast<uint64_t>(std::fabs(lanes.Float(0)))));
  } else {
    lanes.error = FoldError::kOverflow;
  }
}

void FoldNeg(Lanes& lanes) {
  if (lanes.is_float()) return lanes.SetFloat(-lanes.Float(0));
  lanes.SetBits(-lanes.Bits(0));
}

void FoldNegNoWrap(Lanes& lanes) {
  if (!lanes.is_signed()) return FoldNeg(lanes);
  lanes.SetExact(-lanes.Integer(0));
}

void FoldDiv(Lanes& lanes) {
  if (lanes.is_float()) return lanes.SetFloat(lanes.Float(0) / lanes.Float(1));
  if (!CheckDivisor(lanes)) return;
  lanes.SetExact(WithSign((lanes.Integer(0) < 0) != (lanes.Integer(1) < 0),
                          MagnitudeOf(lanes.Integer(0)) / MagnitudeOf(lanes.Integer(1))));
}

void FoldRem(Lanes& lanes) {
  if (lanes.is_float()) return lanes.SetFloat(std::fmod(lanes.Float(0), lanes.Float(1)));
  FoldDiv(lanes);  // A remainder is undefined wherever its quotient is.
  if (lanes.error != FoldError::kNone) return;
  lanes.SetExact(WithSign(lanes.Integer(0) < 0,
                          MagnitudeOf(lanes.Integer(0)) % MagnitudeOf(lanes.Integer(1))));
}

void FoldMulHigh(Lanes& lanes) {
  const absl::uint128 product = absl::uint128(lanes.Integer(0)) * absl::uint128(lanes.Integer(1));
  lanes.SetBits(static_cast<uint64_t>(product >> static_cast<int>(lanes.width())));
}

void FoldNot(Lanes& lanes) { lanes.SetBits(~lanes.Bits(0)); }

void FoldShl(Lanes& lanes) {
  if (CheckShiftCount(lanes)) lanes.SetBits(lanes.Bits(0) << lanes.Bits(1));
}

void FoldShr(Lanes& lanes) {
  if (!CheckShiftCount(lanes)) return;
  const auto bits = static_cast<uint64_t>(lanes.Integer(0));
  lanes.SetBits(lanes.Integer(0) < 0 ? ~(~bits >> lanes.Bits(1)) : bits >> lanes.Bits(1));
}

void FoldCountOneBits(Lanes& lanes) { lanes.SetBits(std::popcount(lanes.Bits(0))); }

void FoldCountLeadingZeros(Lanes& lanes) {
  lanes.SetBits(lanes.width() - std::bit_width(lanes.Bits(0)));
}

void FoldAbs(Lanes& lanes) {
  if (lanes.is_float()) return lanes.SetFloat(std::fabs(lanes.Float(0)));
  lanes.SetBits(lanes.Integer(0) < 0 ? -lanes.Bits(0) : lanes.Bits(0));
}

void FoldSign(Lanes& lanes) {
  if (!lanes.is_float()) return lanes.SetExact(std::clamp<WideInteger>(lanes.Integer(0), -1, 1));
  const double value = lanes.Float(0);
  lanes.SetFloat(value == 0 || std::isnan(value) ? value : std::copysign(1.0, value));
}

void FoldMin(Lanes& lanes) {
  if (lanes.is_float()) return lanes.SetFloat(math::Min(lanes.Float(0), lanes.Float(1)));
  lanes.SetExact(std::min(lanes.Integer(0), lanes.Integer(1)));
}

void FoldMax(Lanes& lanes) {
  if (lanes.is_float()) return lanes.SetFloat(math::Max(lanes.Float(0), lanes.Float(1)));
  lanes.SetExact(std::max(lanes.Integer(0), lanes.Integer(1)));
}

void FoldIsNan(Lanes& lanes) { lanes.SetBool(std::isnan(lanes.Float(0))); }

void FoldIsInf(Lanes& lanes) { lanes.SetBool(std::isinf(lanes.Float(0))); }

void FoldInverseSqrt(Lanes& lanes) { lanes.SetFloat(1 / std::sqrt(lanes.Float(0))); }

void FoldPow(Lanes& lanes) {
  const double base = lanes.Float(0);
  const double exponent = lanes.Float(1);
  // WGSL defines pow as exp2(y * log2(x)), so it has no value for a negative base, unlike C's pow.
  const bool defined = base > 0 || (base == 0 && exponent > 0);
  lanes.SetFloat(defined ? math::Pow(base, exponent) : NAN);
}

void FoldAtan2(Lanes& lanes) { lanes.SetFloat(math::Atan2(lanes.Float(0), lanes.Float(1))); }

void FoldLdexp(Lanes& lanes) {
  constexpr int kBeyondEveryExponent = 4096;
  const WideInteger exponent =
      std::clamp<WideInteger>(lanes.Integer(1), -kBeyondEveryExponent, kBeyondEveryExponent);
  lanes.SetFloat(math::Scale(lanes.Float(0), static_cast<int>(exponent)));
}

void FoldFrexpFraction(Lanes& lanes) {
  int exponent = 0;
  lanes.SetFloat(std::frexp(lanes.Float(0), &exponent));
}

void FoldFrexpExponent(Lanes& lanes) {
  int exponent = 0;
  if (!std::isfinite(std::frexp(lanes.Float(0), &exponent))) lanes.error = FoldError::kNotFinite;
  lanes.SetExact(exponent);
}

}  // namespace refract::ir
