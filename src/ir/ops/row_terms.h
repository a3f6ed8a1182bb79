// The vocabulary in which the op table's rows are written.
#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <initializer_list>
#include <spirv/unified1/spirv.hpp>

#include "ir/op_table.h"

namespace refract::ir::rows {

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
                             Pattern result = Pattern::kT) {
  return Generic(domain, Shape::kScalarOrVector, operands, result);
}

// (T, ...) -> T
constexpr Signature Elementwise(Domain domain, uint8_t arity) {
  Signature signature = Lanewise(domain, {});
  signature.arity = arity;
  std::fill_n(signature.operands.begin(), arity, Pattern::kT);
  return signature;
}

constexpr Signature Fixed(std::initializer_list<Pattern> operands, Pattern result) {
  return Generic(0, Shape::kScalar, operands, result);
}

constexpr TextSpelling Text(std::string_view any) { return {any, any}; }
constexpr TextSpelling ForFloats(std::string_view floats) { return {floats, ""}; }

constexpr SpirvInstruction Instruction(spv::Op op) { return {static_cast<uint16_t>(op), false}; }
constexpr SpirvInstruction Instruction(GLSLstd450 op) { return {static_cast<uint16_t>(op), true}; }
inline constexpr spv::Op kLacking = spv::OpNop;

// For floats, signed integers, unsigned integers and bools.
constexpr SpirvSpelling Spirv(auto floats, auto signed_integers, auto unsigned_integers,
                              spv::Op bools = kLacking) {
  return {Instruction(floats), Instruction(signed_integers), Instruction(unsigned_integers),
          Instruction(bools)};
}
constexpr SpirvSpelling Spirv(auto any) {
  return {Instruction(any), Instruction(any), Instruction(any), Instruction(any)};
}
constexpr SpirvSpelling SpirvForFloats(auto floats) { return Spirv(floats, kLacking, kLacking); }

constexpr SpirvSpelling WithLiteral(SpirvSpelling spelling, uint32_t literal) {
  spelling.literal = literal;
  return spelling;
}

}  // namespace refract::ir::rows
