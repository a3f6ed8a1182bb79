#include "frontend/wgsl/check/evaluation.h"

#include <algorithm>

#include "ir/folder.h"

namespace refract::wgsl {
namespace {

// Makes a placeholder for an op that would fail but is skipped, as in `false && 1 / 0 == 1`.
// Nothing reads the value, but it must still be a const-, override- or run-time expression as the
// op would be, because that decides where the whole expression may be used.
Value Unevaluated(Context& context, Op op, TypeId result, ir::ValueList operands, Span span) {
  ir::Module& module = context.module;
  if (std::all_of(operands.begin(), operands.end(),
                  [](Value value) { return static_cast<bool>(value.constant()); })) {
    const bool is_symbolic = std::any_of(operands.begin(), operands.end(),
                                         [&](Value value) { return module.IsSymbolic(value); });
    return is_symbolic ? module.Expression(op, result, operands, span) : module.Zero(result);
  }
  for (Value& operand : operands) {
    if (operand.constant())
      operand = context.Emit(Op::kLet, module.TypeOf(operand), {operand}, span);
  }
  return context.Emit(op, result, operands, span);
}

Operand CastElements(Context& context, const Operand& operand, TypeId type) {
  if (context.types[type].is_array()) {
    context.converted_elements.Spend(context.types[type].count, operand.span);
  }
  OperandList elements;
  for (uint32_t i = 0; i < context.types[type].count; ++i) {
    elements.push_back(
        Cast(context, Extract(context, operand, i), context.types.ElementOf(type, i)));
  }
  return Apply(context, Op::kConstruct, type, elements, operand.span);
}

Operand CastLanes(Context& context, const Operand& operand, TypeId type) {
  const bool truncates =
      context.types[operand.type].of_floats() && context.types[type].of_integers();
  const bool clamps = truncates && (context.safety.guard_arithmetic || !IsRuntime(operand));
  return Apply(context, clamps ? Op::kConvertClamped : Op::kConvert, type, {operand}, operand.span);
}

// Stores to a swizzle, as in `v.xz = e`. The specification writes the whole vector back. Storing
// only the selected components gives the same result in a program without a race, and needs no
// load. A swizzle of every component becomes one store, so that the uniformity analysis sees a full
// assignment.
void StoreThroughView(Context& context, const Operand& reference, const Operand& value, Span span) {
  const Swizzle view = reference.view;
  const TypeId vector = context.types.Pointee(reference.type);
  if (view.size() == context.types[vector].count) {
    Swizzle inverse;
    bool is_identity = true;
    for (uint32_t lane = 0; lane < view.size(); ++lane) {
      is_identity = is_identity && view[lane] == lane;
      for (uint32_t i = 0; i < view.size(); ++i) {
        if (view[i] == lane) inverse.Append(i);
      }
    }
    const Operand whole = is_identity ? value : ApplySwizzle(context, value, inverse, span);
    context.Emit(Op::kStore, ir::kVoid, {reference.value, whole.value}, span);
    return;
  }
  const TypeId lane_pointer =
      context.types.WithPointee(reference.type, context.types[vector].element);
  for (uint32_t i = 0; i < view.size(); ++i) {
    const Value component = Extract(context, value, i).value;
    const Value pointer = context.Emit(Op::kAccess, lane_pointer,
                                       {reference.value, context.module.U32(view[i])}, span);
    context.Emit(Op::kStore, ir::kVoid, {pointer, component}, span);
  }
}

}  // namespace

bool AreConstant(const Context& context, Operands operands) {
  return std::all_of(operands.begin(), operands.end(),
                     [&](const Operand& operand) { return IsConstant(context, operand); });
}

Operand Apply(Context& context, Op op, TypeId result, Operands operands, Span span,
              ir::Flags flags) {
  ir::ValueList values;
  size_t constants = 0;
  for (const Operand& operand : operands) {
    values.push_back(operand.value);
    constants += IsRuntime(operand) ? 0 : 1;
  }
  if (constants != 0) {
    SmallVector<TypeId> types;
    for (const Operand& operand : operands) types.push_back(operand.type);
    if (op == Op::kAccess) types[0] = context.types.Pointee(types[0]);
    const ir::Evaluated evaluated =
        ir::EvaluateStrictly(context.module, op, result, values, types, span);
    if (evaluated.value) return {result, evaluated.value, span};
    if (!evaluated.error.empty()) {
      if (context.evaluating) context.Fail(kConstantEvaluation, span, evaluated.error);
      return {result, Unevaluated(context, op, result, values, span), span};
    }
  }
  return {result, context.Emit(op, result, values, span, flags), span};
}

Operand Extract(Context& context, const Operand& composite, uint32_t index) {
  const TypeId type = context.types.ElementOf(composite.type, index);
  if (IsConstant(context, composite)) {
    return {type, context.module.Element(composite.value, index), composite.span};
  }
  const ir::ValueList operands = {composite.value, context.module.U32(index)};
  return {type,
          IsRuntime(composite)
              ? context.Emit(Op::kExtract, type, operands, composite.span)
              : context.module.Expression(Op::kExtract, type, operands, composite.span),
          composite.span};
}

Operand Splat(Context& context, const Operand& operand, uint32_t lanes) {
  if (context.types[operand.type].lanes() == lanes) return operand;
  return Apply(context, Op::kSplat, context.types.Vector(operand.type, lanes), {operand},
               operand.span);
}

Operand ApplySwizzle(Context& context, const Operand& vector, Swizzle swizzle, Span span) {
  SmallVector<Operand> operands = {vector};
  for (uint32_t i = 0; i < swizzle.size(); ++i) {
    operands.push_back({ir::kU32, context.module.U32(swizzle[i])});
  }
  const TypeId type = context.types.Vector(context.types[vector.type].element, swizzle.size());
  return Apply(context, Op::kSwizzle, type, operands, span);
}

TypeId StoreType(Context& context, const Operand& reference) {
  const TypeId whole = context.types.Pointee(reference.type);
  if (reference.view.empty()) return whole;
  return context.types.Vector(context.types[whole].element, reference.view.size());
}

Operand Load(Context& context, const Operand& operand) {
  if (!operand.is_reference) return operand;
  const ir::Type pointer = context.types[operand.type];
  if (pointer.space != ir::Space::kHandle) {
    const Traits traits = context.rules[pointer.element];
    if (!traits.constructible) {
      context.Fail(operand.span, "a value of type ", context.Quote(pointer.element),
                   " cannot be read",
                   context.types[pointer.element].kind == ir::TypeKind::kAtomic
                       ? " directly; use 'atomicLoad'"
                       : " as a whole");
    }
    if (pointer.access != ir::Access::kRead) {
      context.aliasing.NoteUse(context.current, operand.root, kReads);
    }
  }
  const Operand whole = {pointer.element,
                         context.Emit(Op::kLoad, pointer.element, {operand.value}, operand.span),
                         operand.span};
  return operand.view.empty() ? whole : ApplySwizzle(context, whole, operand.view, operand.span);
}

void Store(Context& context, const Operand& reference, const Operand& value, Span span) {
  const ir::Type type = context.types[value.type];
  const bool may_have_padding = type.is_composite() && !type.is_vector();
  const bool is_shared = context.types[reference.type].space == ir::Space::kStorage;
  context.aliasing.NoteUse(context.current, reference.root, kWrites);
  if (!reference.view.empty()) return StoreThroughView(context, reference, value, span);
  context.Emit(Op::kStore, ir::kVoid, {reference.value, value.value}, span,
               may_have_padding && is_shared ? ir::Flags::kKeepPadding : ir::Flags::kNone);
}

Operand Cast(Context& context, const Operand& operand, TypeId type) {
  if (operand.type == type) return operand;
  // Conversions are cached, so a large abstract array is converted once however often it is used.
  const ir::ConstantId constant = operand.value.constant();
  if (const Value earlier = context.conversions.Get(constant);
      earlier && context.module.TypeOf(earlier) == type) {
    return {type, earlier, operand.span};
  }
  const ir::Type info = context.types[type];
  const Operand result = info.is_scalar() || info.is_vector()
                             ? CastLanes(context, operand, type)
                             : CastElements(context, operand, type);
  if (context.evaluating && IsConstant(context, operand))
    context.conversions[constant] = result.value;
  return result;
}

Operand Convert(Context& context, const Operand& operand, TypeId type, std::string_view role) {
  if (operand.type == type) return operand;
  if (!context.rules.Converts(operand.type, type)) {
    const bool can_cast =
        context.types[operand.type].is_scalar() && context.types[type].is_scalar();
    context.Fail(
        kTypeMismatch, operand.span, role, " must be of type ", context.Quote(type), ", not ",
        context.Quote(operand.type),
        can_cast ? Concat("; convert it with '", context.rules.Spell(type), "(...)'") : "");
  }
  return Cast(context, operand, type);
}

Operand Concretize(Context& context, const Operand& operand) {
  if (IsRuntime(operand)) return operand;
  return Cast(context, operand, context.rules.Concrete(operand.type));
}

void RequireConstant(Context& context, const Operand& operand, std::string_view role) {
  if (IsConstant(context, operand)) return;
  context.Fail(kConstantEvaluation, operand.span, role, " must be a const-expression, but this ",
               IsRuntime(operand) ? "is known only at run time" : "depends on an override");
}

void RequireOverridable(Context& context, const Operand& operand, std::string_view role) {
  if (!IsRuntime(operand)) return;
  context.Fail(kConstantEvaluation, operand.span, role,
               " must be a const- or override-expression, but this is known only at run time");
}

void RequireOfPipeline(Context& context, const Operand& condition, std::string_view message) {
  if (!context.evaluating || condition.value == context.module.Bool(true)) return;
  context.builder->function().requirements.push_back(
      {condition.value, condition.span, context.module.names.Intern(message)});
}

}  // namespace refract::wgsl
