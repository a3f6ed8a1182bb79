// The basic steps from which expressions are built. Each one returns a constant if it can be
// evaluated now, and otherwise emits an instruction.
#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

inline bool IsConstant(const Context& context, const Operand& operand) {
  return context.module.IsKnown(operand.value);
}
inline bool IsRuntime(const Operand& operand) { return !operand.value.constant(); }
bool AreConstant(const Context& context, Operands operands);

inline Operand Constant(const Context& context, Value value, Span span) {
  return {.type = context.module.TypeOf(value), .value = value, .span = span};
}

// Applies an op, whose operands must already have the right types. Reports the errors that constant
// operands can cause, such as division by zero.
Operand Apply(Context& context, ir::Op op, TypeId result, Operands operands, Span span,
              ir::Flags flags = ir::Flags::kNone);
Operand Extract(Context& context, const Operand& composite, uint32_t index);
// Repeats a scalar in `lanes` lanes. An operand that has that many already is returned unchanged.
Operand Splat(Context& context, const Operand& operand, uint32_t lanes);

Operand ApplySwizzle(Context& context, const Operand& vector, Swizzle swizzle, Span span);

// The type of the value that a reference or a swizzle view reads and writes.
TypeId StoreType(Context& context, const Operand& reference);
// WGSL's load rule: loads the value of a reference or a swizzle view. Any other operand is returned
// unchanged.
Operand Load(Context& context, const Operand& operand);
// A swizzle view must not repeat a component.
void Store(Context& context, const Operand& reference, const Operand& value, Span span);

// Changes the scalar type, as a value constructor does. The shapes must agree.
Operand Cast(Context& context, const Operand& operand, TypeId type);
// Applies one of WGSL's automatic conversions, and fails if there is none. `role` names the operand
// in the message, as in "the initializer".
Operand Convert(Context& context, const Operand& operand, TypeId type, std::string_view role);
Operand Concretize(Context& context, const Operand& operand);

// RequireConstant fails unless the operand is a const-expression. RequireOverridable also accepts
// an override-expression.
void RequireConstant(Context& context, const Operand& operand, std::string_view role);
void RequireOverridable(Context& context, const Operand& operand, std::string_view role);

// Makes it an error to create a pipeline with the current function, unless the condition holds.
void RequireOfPipeline(Context& context, const Operand& condition, std::string_view message);

}  // namespace refract::wgsl
