#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "base/small_vector.h"
#include "base/span.h"
#include "frontend/wgsl/syntax/ast.h"
#include "ir/op.h"
#include "ir/value.h"

namespace refract::wgsl {

// The components of a vector that a swizzle selects, in order. It is packed into two bytes, since
// the checker keeps several operands on the stack for each level of an expression.
class Swizzle {
 public:
  void Append(uint32_t lane) { lanes_ |= lane << (2 * size_++); }
  uint32_t operator[](uint32_t position) const { return (lanes_ >> (2 * position)) & 3U; }
  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  uint8_t lanes_ = 0;
  uint8_t size_ = 0;
};

// A checked expression. The kind of its value says when it is evaluated: a known constant is a
// const-expression, a symbolic constant is an override-expression, and anything else is evaluated
// at run time.
struct Operand {
  ir::TypeId type;  // The pointer type for a reference; kVoid for a call without a result.
  ir::Value value;
  Span span;
  VariableId root;  // The variable or parameter that a reference or pointer comes from.
  bool is_reference = false;
  bool is_lane = false;  // The reference is to a component of a vector, which has no address.
  Swizzle view;          // If not empty, the operand is a swizzle view: a reference such as `v.xz`.
};

using OperandList = SmallVector<Operand, 4>;

// A borrowed list of operands. Unlike std::span it accepts a braced list.
class Operands : public std::span<const Operand> {
 public:
  using span::span;
  Operands(std::initializer_list<Operand> list) : span(list.begin(), list.size()) {}
};

// A call whose arguments have been checked and loaded, but not converted.
struct Call {
  std::string_view name;
  Span span;
  List<ExpressionId> template_arguments;
  std::span<Operand> arguments;
  ir::Op op{};  // This and `variant` are copied from the Builtin.
  uint8_t variant = 0;
};

}  // namespace refract::wgsl
