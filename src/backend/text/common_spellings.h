// The groups of ops that several text targets spell alike.
#pragma once

#include <span>

#include "backend/text/spelling.h"

namespace refract::text::spellings {

using enum ir::Op;

// Every text target has these.
inline constexpr Spelling kOperators[] = {
    {kAdd, "+"},       {kSub, "-"},       {kMul, "*"},       {kNeg, "-"},  {kAddNoWrap, "+"},
    {kSubNoWrap, "-"}, {kMulNoWrap, "*"}, {kNegNoWrap, "-"}, {kDiv, "/"},  {kAnd, "&"},
    {kOr, "|"},        {kXor, "^"},       {kNot, "~"},       {kShl, "<<"}, {kShr, ">>"},
    {kEq, "=="},       {kNe, "!="},       {kLt, "<"},        {kLe, "<="},  {kGt, ">"},
    {kGe, ">="},
};

// MSL, GLSL and WGSL have these.
inline constexpr Spelling kMatrixOperators[] = {
    {kMatrixAdd, "+"},         {kMatrixSub, "-"},         {kMatrixScale, "*"},
    {kMatrixTimesVector, "*"}, {kVectorTimesMatrix, "*"}, {kMatrixTimesMatrix, "*"},
};

// MSL, OpenCL C, HLSL and GLSL have these.
inline constexpr Spelling kCommonFunctions[] = {
    {kClamp, "clamp", kLacking},
    {kIsNan, "isnan"},
    {kIsInf, "isinf"},
    {kFloor, "floor"},
    {kCeil, "ceil"},
    {kTrunc, "trunc"},
    {kStep, "step"},
    {kSqrt, "sqrt"},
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
    {kSinh, "sinh"},
    {kCosh, "cosh"},
    {kTanh, "tanh"},
    {kAll, "all"},
    {kAny, "any"},
    {kDot, "dot", kLacking},
    {kCross, "cross"},
    {kLength, "length"},
    {kDistance, "distance"},
    {kNormalize, "normalize"},
};

// MSL, HLSL and GLSL have these.
inline constexpr Spelling kGraphicsFunctions[] = {
    {kReflect, "reflect"},
    {kRefract, "refract"},
    {kTranspose, "transpose"},
    {kDeterminant, "determinant"},
};

// MSL and OpenCL C have these.
inline constexpr Spelling kKernelFunctions[] = {
    {kRem, "fmod", "%"},         {kCountOneBits, "popcount"},
    {kCountLeadingZeros, "clz"}, {kSign, "sign", kLacking},
    {kMinNumber, "fmin"},        {kMaxNumber, "fmax"},
    {kRoundEven, "rint"},        {kFma, "fma"},
    {kInverseSqrt, "rsqrt"},     {kLdexp, "ldexp"},
    {kAtan2, "atan2"},           {kAsinh, "asinh"},
    {kAcosh, "acosh"},           {kAtanh, "atanh"},
};

// Adds groups to a target's own rows. Compilation fails if an op would then have two rows.
template <const auto& kGroups>
consteval ir::OpTable<Spelling> Join(ir::OpTable<Spelling> table) {
  for (const std::span<const Spelling> group : kGroups) {
    for (const Spelling& row : group) table.Add(row);
  }
  return table;
}

}  // namespace refract::text::spellings
