#include "frontend/wgsl/check/constructors.h"

#include "frontend/wgsl/check/calls.h"
#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/subgroup_matrices.h"
#include "frontend/wgsl/check/type_specifiers.h"

namespace refract::wgsl {
namespace {

[[noreturn]] void FailToConstruct(Context& context, const Call& call, std::string takes) {
  context.FailWithNote(call.span,
                       Concat("no constructor matches '", DescribeCall(context, call), "'"), {},
                       std::move(takes), kTypeMismatch);
}

Operand ConstructScalar(Context& context, TypeId type, const Call& call) {
  if (call.arguments.size() != 1 || !context.types[call.arguments[0].type].is_scalar()) {
    FailToConstruct(context, call, Concat(context.Quote(type), " takes one scalar"));
  }
  return Cast(context, call.arguments[0], type);
}

Operand ConstructVector(Context& context, TypeId type, const Call& call) {
  const ir::Type vector = context.types[type];
  const Operand& first = call.arguments[0];
  const bool is_single = call.arguments.size() == 1;
  if (const ir::Type from = context.types[first.type];
      is_single && from.is_vector() && from.count == vector.count) {
    return Cast(context, first, type);
  }
  uint32_t lanes = 0;
  bool fits = true;
  for (const Operand& argument : call.arguments) {
    const uint32_t argument_lanes = context.types[argument.type].lanes();
    lanes += argument_lanes;
    fits &=
        context.rules.Converts(argument.type, context.types.Vector(vector.element, argument_lanes));
  }
  if (!fits || (lanes != vector.count && lanes != 1)) {
    FailToConstruct(context, call,
                    Concat(context.Quote(type), " takes 1 or ", vector.count,
                           " components of type ", context.Quote(vector.element),
                           ", in scalars and vectors, or one 'vec", vector.count, "' to convert"));
  }
  for (Operand& argument : call.arguments) {
    if (IsRuntime(argument)) continue;
    argument = Cast(context, argument, context.types.WithScalar(argument.type, vector.element));
  }
  return Apply(context, is_single ? Op::kSplat : Op::kConstruct, type, call.arguments, call.span);
}

Operand ConstructMatrix(Context& context, TypeId type, const Call& call) {
  const ir::Type matrix = context.types[type];
  const ir::Type column = context.types[matrix.element];
  const std::span<Operand> arguments = call.arguments;
  if (arguments.size() == 1 && context.types[arguments[0].type].is_matrix() &&
      context.types.WithScalar(arguments[0].type, column.element) == type) {
    return Cast(context, arguments[0], type);
  }
  const bool by_column = arguments.size() == matrix.count;
  if (!by_column && arguments.size() != matrix.count * column.count) {
    FailToConstruct(context, call,
                    Concat(context.Quote(type), " takes ", matrix.count, " columns, ",
                           matrix.count * column.count, " scalars, or one such matrix to convert"));
  }
  for (Operand& argument : arguments) {
    argument = by_column ? Convert(context, argument, matrix.element, "a column of this matrix")
                         : Convert(context, argument, column.element, "an element of this matrix");
  }
  if (by_column) return Apply(context, Op::kConstruct, type, arguments, call.span);
  OperandList columns;
  for (uint32_t i = 0; i < matrix.count; ++i) {
    columns.push_back(Apply(context, Op::kConstruct, matrix.element,
                            arguments.subspan(i * column.count, column.count), call.span));
  }
  return Apply(context, Op::kConstruct, type, columns, call.span);
}

Operand ConstructAggregate(Context& context, TypeId type, const Call& call) {
  const ir::Type aggregate = context.types[type];
  if (call.arguments.size() != aggregate.count) {
    context.Fail(kTypeMismatch, call.span, context.Quote(type), " is made from ", aggregate.count,
                 aggregate.count == 1 ? " value" : " values", ", not ", call.arguments.size());
  }
  for (uint32_t i = 0; i < aggregate.count; ++i) {
    call.arguments[i] = Convert(context, call.arguments[i], context.types.ElementOf(type, i),
                                aggregate.is_array() ? "an element of this array" : "this member");
  }
  return Apply(context, Op::kConstruct, type, call.arguments, call.span);
}

TypeId InferArray(Context& context, const Call& call) {
  TypeId element = call.arguments[0].type;
  for (const Operand& argument : call.arguments) {
    const TypeId common = context.rules.Common(element, argument.type);
    if (!common) {
      context.Fail(kTypeMismatch, argument.span, "this element is ", context.Quote(argument.type),
                   ", but those before it are ", context.Quote(element));
    }
    element = common;
  }
  return MakeArray(context, element, call.arguments.size(), call.span);
}

TypeId InferScalar(Context& context, const Call& call, TypeId least) {
  TypeId scalar = least;
  for (const Operand& argument : call.arguments) {
    const TypeId leaf = context.rules[argument.type].leaf;
    scalar = scalar ? CommonScalar(scalar, leaf) : leaf;
    if (!scalar) {
      FailToConstruct(context, call,
                      Concat("the arguments of '", call.name, "' must share one ",
                             least ? "floating-point" : "scalar", " type"));
    }
  }
  return scalar;
}

}  // namespace

Operand Construct(Context& context, TypeId type, const Call& call) {
  if (!context.rules[type].constructible) {
    context.Fail(call.span, "a value of type ", context.Quote(type), " cannot be constructed");
  }
  const ir::Type info = context.types[type];
  if (info.is_subgroup_matrix()) return ConstructSubgroupMatrix(context, type, call);
  if (call.arguments.empty()) {
    Value zero = context.module.Zero(type);
    // What holds a subgroup matrix is never a const-expression.
    if (context.rules[type].has_subgroup_matrix)
      zero = context.Emit(Op::kLet, type, {zero}, call.span);
    return {type, zero, call.span};
  }
  if (info.is_scalar()) return ConstructScalar(context, type, call);
  if (info.is_vector()) return ConstructVector(context, type, call);
  if (info.is_matrix()) return ConstructMatrix(context, type, call);
  return ConstructAggregate(context, type, call);
}

Operand ConstructInferred(Context& context, const Predeclared& generator, const Call& call) {
  TypeId type;
  if (generator.kind == Predeclared::Kind::kVector) {
    const TypeId scalar = call.arguments.empty() ? kAbstractInt : InferScalar(context, call, {});
    type = context.types.Vector(scalar, generator.number);
  } else if (call.arguments.empty()) {
    context.Fail(call.span, "'", call.name, "' needs a template list or arguments");
  } else if (generator.kind == Predeclared::Kind::kMatrix) {
    type = context.types.Matrix(InferScalar(context, call, kAbstractFloat), generator.number,
                                generator.rows);
  } else {
    type = InferArray(context, call);
  }
  return Construct(context, type, call);
}

}  // namespace refract::wgsl
