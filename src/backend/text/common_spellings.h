#pragma once

#include "backend/text/spelling.h"

namespace refract::text {

// Adds the ops that MSL and OpenCL C spell alike to a target's own table. Compilation fails if the
// table already has one of them.
consteval ir::OpTable<Spelling> WithCommonSpellings(ir::OpTable<Spelling> table) {
  using enum ir::Op;
  const Spelling rows[] = {
      // Operators.
      {kAdd, "+"},
      {kSub, "-"},
      {kMul, "*"},
      {kNeg, "-"},
      {kAddNoWrap, "+"},
      {kSubNoWrap, "-"},
      {kMulNoWrap, "*"},
      {kNegNoWrap, "-"},
      {kDiv, "/"},
      {kRem, "fmod", "%"},
      {kAnd, "&"},
      {kOr, "|"},
      {kXor, "^"},
      {kNot, "~"},
      {kShl, "<<"},
      {kShr, ">>"},
      {kEq, "=="},
      {kNe, "!="},
      {kLt, "<"},
      {kLe, "<="},
      {kGt, ">"},
      {kGe, ">="},
      // Bits.
      {kCountOneBits, "popcount"},
      {kCountLeadingZeros, "clz"},
      // Maths.
      {kSign, "sign", kLacking},
      {kClamp, "clamp", kLacking},
      {kMinNumber, "fmin"},
      {kMaxNumber, "fmax"},
      {kIsNan, "isnan"},
      {kIsInf, "isinf"},
      {kFloor, "floor"},
      {kCeil, "ceil"},
      {kTrunc, "trunc"},
      {kRoundEven, "rint"},
      {kFma, "fma"},
      {kStep, "step"},
      {kSqrt, "sqrt"},
      {kInverseSqrt, "rsqrt"},
      {kLdexp, "ldexp"},
      {kExp, "exp"},
      {kExp2, "exp2"},
      {kLog, "log"},
      {kLog2, "log2"},
      {kPow, "pow"},
      {kSin, "sin"},
      {kCos, "cos"},
      {kTan, "tan"},
      {kAsin, "asin"},
      {kAcos, "acos"},
      {kAtan, "atan"},
      {kAtan2, "atan2"},
      {kSinh, "sinh"},
      {kCosh, "cosh"},
      {kTanh, "tanh"},
      {kAsinh, "asinh"},
      {kAcosh, "acosh"},
      {kAtanh, "atanh"},
      // Vectors.
      {kAll, "all"},
      {kAny, "any"},
      {kDot, "dot", kLacking},
      {kCross, "cross"},
      {kLength, "length"},
      {kDistance, "distance"},
      {kNormalize, "normalize"},
  };
  for (const Spelling& row : rows) table.Add(row);
  return table;
}

}  // namespace refract::text
