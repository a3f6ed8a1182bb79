// The steps that all expressions are made of. Each gives a constant if it can, and emits an
// instruction if it cannot.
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

// The operands must suit the op. Reports the errors that constant operands can cause.
Operand Apply(Context& context, ir::Op op, TypeId result, Operands operands, Span span,
              ir::Flags flags = ir::Flags::kNone);
Operand Extract(Context& context, const Operand& composite, uint32_t index);
// A vector, or one lane, stays as it is.
Operand Splat(Context& context, const Operand& operand, uint32_t lanes);

Operand ApplySwizzle(Context& context, const Operand& vector, Swizzle swizzle, Span span);

// The type of the value that a reference or a swizzle view reads and writes.
TypeId StoreType(Context& context, const Operand& reference);
// WGSL's load rule: a reference or a swizzle view becomes its value, and anything else stays as it
// is.
Operand Load(Context& context, const Operand& operand);
// A swizzle view must not repeat a component.
void Store(Context& context, const Operand& reference, const Operand& value, Span span);

// Changes the scalar type, as a value constructor does. The shapes must agree.
Operand Cast(Context& context, const Operand& operand, TypeId type);
// An automatic conversion. If there is none it fails, and `role` says what the operand is for.
Operand Convert(Context& context, const Operand& operand, TypeId type, std::string_view role);
Operand Concretize(Context& context, const Operand& operand);

// Fails unless the operand is a const-expression, or at least an override-expression.
void RequireConstant(Context& context, const Operand& operand, std::string_view role);
void RequireOverridable(Context& context, const Operand& operand, std::string_view role);

// Makes it an error to create a pipeline with the current function, unless the condition holds.
void RequireOfPipeline(Context& context, const Operand& condition, std::string_view message);

}  // namespace refract::wgsl
