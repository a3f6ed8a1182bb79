// The `fold` column of the op table: what each primitive op does to one lane.
#pragma once

#include <array>
#include <cstdint>

#include "base/numbers.h"
#include "base/wide_integer.h"
#include "ir/folder.h"
#include "ir/type.h"

namespace refract::ir {

// One lane of each operand, and of the result.
struct Lanes {
  struct Lane {
    TypeKind kind = TypeKind::kVoid;
    uint32_t width = 0;
    uint64_t bits = 0;
  };

  std::array<Lane, 2> operands;
  Lane result;
  FoldError error = FoldError::kNone;

  // These three describe the first operand.
  bool is_float() const { return operands[0].kind == TypeKind::kFloat; }
  bool is_signed() const { return operands[0].kind == TypeKind::kSigned; }
  uint32_t width() const { return operands[0].width; }

  uint64_t Bits(size_t index) const { return operands[index].bits; }
  double Float(size_t index) const { return DecodeFloat(Bits(index), operands[index].width); }
  WideInteger Integer(size_t index) const {
    if (operands[index].kind != TypeKind::kSigned) return Bits(index);
    return SignExtend(Bits(index), operands[index].width);
  }

  void SetBits(uint64_t bits) { result.bits = bits; }  // Wraps.
  void SetBool(bool value) { result.bits = value ? 1 : 0; }
  void SetExact(WideInteger value);  // An overflow is an error.
  void SetFloat(double value);       // Rounds; an infinity or a NaN is an error.
};

template <double (*kFunction)(double)>
void FoldFloat(Lanes& lanes) {
  lanes.SetFloat(kFunction(lanes.Float(0)));
}

// `Operator` is one of <functional>'s.
template <typename Operator>
void FoldBits(Lanes& lanes) {
  lanes.SetBits(Operator()(lanes.Bits(0), lanes.Bits(1)));
}

template <typename Operator>
void FoldWrapping(Lanes& lanes) {
  if (!lanes.is_float()) return FoldBits<Operator>(lanes);
  lanes.SetFloat(Operator()(lanes.Float(0), lanes.Float(1)));
}

template <typename Operator>
void FoldNoWrap(Lanes& lanes) {
  if (!lanes.is_signed()) return FoldWrapping<Operator>(lanes);
  lanes.SetExact(Operator()(lanes.Integer(0), lanes.Integer(1)));
}

template <typename Operator>
void FoldComparison(Lanes& lanes) {
  lanes.SetBool(lanes.is_float() ? Operator()(lanes.Float(0), lanes.Float(1))
                                 : Operator()(lanes.Integer(0), lanes.Integer(1)));
}

void FoldConvert(Lanes& lanes);
void FoldNeg(Lanes& lanes);
void FoldNegNoWrap(Lanes& lanes);
void FoldDiv(Lanes& lanes);
void FoldRem(Lanes& lanes);
void FoldMulHigh(Lanes& lanes);
void FoldNot(Lanes& lanes);
void FoldShl(Lanes& lanes);
void FoldShr(Lanes& lanes);
void FoldCountOneBits(Lanes& lanes);
void FoldCountLeadingZeros(Lanes& lanes);
void FoldAbs(Lanes& lanes);
void FoldSign(Lanes& lanes);
void FoldMin(Lanes& lanes);
void FoldMax(Lanes& lanes);
void FoldIsNan(Lanes& lanes);
void FoldIsInf(Lanes& lanes);
void FoldInverseSqrt(Lanes& lanes);
void FoldPow(Lanes& lanes);
void FoldAtan2(Lanes& lanes);
void FoldLdexp(Lanes& lanes);
void FoldFrexpFraction(Lanes& lanes);
void FoldFrexpExponent(Lanes& lanes);

}  // namespace refract::ir
