#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "base/small_vector.h"
#include "base/span.h"
#include "frontend/wgsl/syntax/ast.h"
#include "ir/op.h"
#include "ir/value.h"

namespace refract::wgsl {

// A checked expression. Its value says when it is evaluated: a known constant is a
// const-expression, a symbolic one is an override-expression, and all else waits for run time.
struct Operand {
  ir::TypeId type;  // Of a reference, the pointer type. kVoid for a call without a result.
  ir::Value value;
  Span span;
  VariableId root;  // The variable or parameter that a reference or pointer comes from.
  bool is_reference = false;
  bool is_lane = false;  // It refers to a component of a vector, which has no address.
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
  ir::Op op{};  // From Builtin.
  uint8_t variant = 0;
};

}  // namespace refract::wgsl
