#include "frontend/wgsl/check/variables.h"

#include "frontend/wgsl/check/attributes.h"
#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/expressions.h"
#include "frontend/wgsl/check/type_specifiers.h"

namespace refract::wgsl {
namespace {

// Returns the declaration's type, and its initializer's value if it has one.
Operand CheckTypeAndValue(Context& context, const Variable& variable) {
  const TypeId type = variable.type ? CheckType(context, variable.type) : TypeId();
  if (!variable.initializer) return {.type = type, .span = variable.span};
  const Operand value = CheckValue(context, variable.initializer);
  if (type) return Convert(context, value, type, "the initializer");
  return variable.kind == VariableKind::kConst ? value : Concretize(context, value);
}

Operand CheckConst(Context& context, const Variable& variable) {
  const Operand operand = CheckTypeAndValue(context, variable);
  RequireConstant(context, operand, "the value of a 'const'");
  if (variable.is_global && !variable.is_hidden)
    context.module.named_constants.push_back({variable.span, variable.name, operand.value});
  return operand;
}

Operand CheckOverride(Context& context, const Variable& variable) {
  constexpr uint32_t kLargestId = 65535;
  const Operand operand = CheckTypeAndValue(context, variable);
  if (!context.types[operand.type].is_scalar() || !context.rules[operand.type].plain) {
    context.Fail(variable.span, "an override must be a scalar, not ", context.Quote(operand.type));
  }
  if (Is64BitInteger(operand.type)) {
    context.Fail(variable.span, "an override cannot be ", context.Quote(operand.type),
                 ", because hosts give its value as a double");
  }
  if (operand.value) RequireOverridable(context, operand, "an override's default");
  ir::Override record = {.name = variable.name,
                         .span = variable.span,
                         .type = operand.type,
                         .initializer = operand.value};
  const auto id = CheckIntegerAttribute(context, variable.attributes, AttributeKind::kId);
  if (variable.is_hidden) {
    record.name = context.module.names.InternOwn(context.module.names[variable.name]);
  } else if (id) {
    if (id->number > kLargestId) context.Fail(id->span, "@id must be at most ", kLargestId);
    if (const Span other = std::exchange(context.override_ids[OverrideId(id->number)], id->span)) {
      context.FailWithNote(id->span, Concat("another override has the id ", id->number), other,
                           "it is given here");
    }
    record.id = id->number;
  }
  context.module.overrides.push_back(record);
  return {operand.type, context.module.OverrideValue(context.module.overrides.size() - 1)};
}

Operand CheckLet(Context& context, const Variable& variable) {
  Operand operand = CheckTypeAndValue(context, variable);
  if (context.types.IsBindingArray(operand.type)) {
    context.Fail(variable.span,
                 "a 'let' can hold an element of a 'binding_array', but not all of it");
  }
  ir::Function& function = context.builder->function();
  // Many passes follow a pointer back to its variable, so we keep that walk short: one `let` never
  // points at another.
  if (context.types[operand.type].is_pointer() && function.Is(operand.value, Op::kLet)) {
    operand.value = function.operand(operand.value.inst(), 0);
  }
  if (!operand.value.inst() || function.name_of(operand.value.inst())) {
    operand.value = context.Emit(Op::kLet, operand.type, {operand.value}, variable.span);
  }
  function.SetName(operand.value.inst(), variable.name);
  return operand;
}

TypeId CheckPointerTo(Context& context, const Variable& variable, TypeId store_type) {
  const std::span<const ExpressionId> qualifiers = context.ast[variable.qualifiers];
  if (qualifiers.size() > 2) {
    context.Fail(context.ast[qualifiers[2]].span,
                 "'var' takes an address space and an access mode, and no more");
  }
  if (qualifiers.empty() && variable.is_global) {
    if (context.types[store_type].is_handle() || context.types.IsBindingArray(store_type)) {
      return context.types.Pointer(Space::kHandle, store_type, ir::Access::kRead);
    }
    context.Fail(variable.span,
                 "a variable at module scope needs an address space, as in 'var<private>'");
  }
  const Space space = qualifiers.empty() ? Space::kFunction : CheckSpace(context, qualifiers[0]);
  if ((space == Space::kFunction) == variable.is_global) {
    context.Fail(context.ast[qualifiers[0]].span, "a variable in '", ir::SpaceName(space),
                 "' memory must be declared ",
                 variable.is_global ? "in a function" : "at module scope");
  }
  if (context.rules[store_type].runtime_sized && space != Space::kStorage) {
    context.Fail(variable.span, "the size of ", context.Quote(store_type),
                 " is not fixed, so it must be in 'storage' memory");
  }
  return MakePointer(context, space, store_type,
                     qualifiers.size() == 2 ? qualifiers[1] : ExpressionId(), variable.span);
}

std::optional<Binding> CheckBinding(Context& context, const Variable& variable, Space space) {
  if (space != Space::kStorage && space != Space::kUniform && space != Space::kHandle) {
    for (const AttributeKind kind : {AttributeKind::kGroup, AttributeKind::kBinding}) {
      Forbid(context, variable.attributes, kind, "is only for buffers, textures and samplers");
    }
    return std::nullopt;
  }
  const auto group = CheckIntegerAttribute(context, variable.attributes, AttributeKind::kGroup);
  const auto binding = CheckIntegerAttribute(context, variable.attributes, AttributeKind::kBinding);
  if (!group || !binding) {
    context.Fail(variable.span, context.Quote(variable.name), " needs both @group and @binding");
  }
  return Binding{group->number, binding->number};
}

Value AddGlobal(Context& context, const Variable& variable, TypeId pointer,
                const Operand& initial) {
  const Space space = context.types[pointer].space;
  ir::Global global = {.name = variable.name, .span = variable.span, .type = pointer};
  if (initial.value) {
    if (space != Space::kPrivate) {
      context.Fail(initial.span,
                   "at module scope only a 'private' variable can have an initializer");
    }
    RequireOverridable(context, initial, "a module-scope initializer");
    global.initializer = initial.value;
  } else if (space == Space::kPrivate) {
    global.initializer = context.module.Zero(initial.type);
  }
  global.zeroed = space == Space::kWorkgroup && context.safety.zero_workgroup_memory;
  global.binding = CheckBinding(context, variable, space);
  return context.module.AddGlobal(global);
}

Operand CheckVar(Context& context, VariableId id) {
  const Variable& variable = context.ast[id];
  const Operand initial = CheckTypeAndValue(context, variable);
  Operand reference = {
      .type = CheckPointerTo(context, variable, initial.type), .root = id, .is_reference = true};
  if (variable.is_global) {
    reference.value = AddGlobal(context, variable, reference.type, initial);
  } else {
    const Value value = initial.value ? initial.value : context.module.Zero(initial.type);
    reference.value = context.Emit(Op::kVar, reference.type, {value}, variable.span);
    context.builder->function().SetName(reference.value.inst(), variable.name);
  }
  return reference;
}

}  // namespace

void CheckVariable(Context& context, VariableId id) {
  const Variable& variable = context.ast[id];
  Operand operand;
  switch (variable.kind) {
    case VariableKind::kConst:
      operand = CheckConst(context, variable);
      break;
    case VariableKind::kOverride:
      operand = CheckOverride(context, variable);
      break;
    case VariableKind::kLet:
      operand = CheckLet(context, variable);
      break;
    default:
      operand = CheckVar(context, id);
  }
  context.variables[id].operand = operand;
}

void CheckAssertion(Context& context, ExpressionId condition) {
  const Operand operand =
      Convert(context, CheckValue(context, condition), ir::kBool, "an assertion");
  RequireConstant(context, operand, "an assertion");
  if (context.module.IsZero(operand.value))
    context.Fail(kConstantEvaluation, operand.span, "this assertion is false");
}

}  // namespace refract::wgsl
