// The vocabulary in which the op table's rows are written.
#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>

#include "ir/ops/op_info.h"

namespace refract::ir::rows {

using enum Op;
using enum Pattern;

constexpr Signature Generic(Domain domain, Shape shape, std::initializer_list<Pattern> operands,
                            Pattern result) {
  Signature signature = {.regular = true,
                         .domain = domain,
                         .shape = shape,
                         .result = result,
                         .arity = static_cast<uint8_t>(operands.size())};
  std::copy(operands.begin(), operands.end(), signature.operands.begin());
  return signature;
}

// T is a scalar or a vector.
constexpr Signature Lanewise(Domain domain, std::initializer_list<Pattern> operands,
                             Pattern result = kT) {
  return Generic(domain, Shape::kScalarOrVector, operands, result);
}

// (T, ...) -> T
constexpr Signature Elementwise(Domain domain, uint8_t arity) {
  Signature signature = Lanewise(domain, {});
  signature.arity = arity;
  std::fill_n(signature.operands.begin(), arity, kT);
  return signature;
}

constexpr Signature Fixed(std::initializer_list<Pattern> operands, Pattern result) {
  return Generic(0, Shape::kScalar, operands, result);
}

// The signatures that many ops share.
inline constexpr Signature kUnaryFloat = Elementwise(kFloats, 1);
inline constexpr Signature kBinaryFloat = Elementwise(kFloats, 2);
inline constexpr Signature kTernaryFloat = Elementwise(kFloats, 3);
inline constexpr Signature kUnary = Elementwise(kNumbers, 1);
inline constexpr Signature kBinary = Elementwise(kNumbers, 2);
inline constexpr Signature kBinaryInteger = Elementwise(kIntegers, 2);
inline constexpr Signature kUnaryWord = Elementwise(kWords, 1);
inline constexpr Signature kOrdering = Lanewise(kNumbers, {kT, kT}, kBoolsLikeT);
inline constexpr Signature kShift = Lanewise(kIntegers, {kT, kIntegersLikeT});
inline constexpr Signature kFromLane = Lanewise(kNumbers, {kT, kU32});
inline constexpr Signature kBinaryLogic = Elementwise(kIntegers | kBools, 2);

// Fills in the columns that a group of rows shares: the category, and perhaps the effects.
template <Category kCategory, Effects kEffects = Effects::kNone, size_t kSize>
constexpr std::array<OpInfo, kSize> Rows(const OpInfo (&group)[kSize]) {
  std::array<OpInfo, kSize> rows = std::to_array(group);
  for (OpInfo& row : rows) {
    row.category = kCategory;
    if (row.effects == Effects::kNone) row.effects = kEffects;
  }
  return rows;
}

}  // namespace refract::ir::rows
