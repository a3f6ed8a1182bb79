#include "frontend/wgsl/check/overloads.h"

#include <array>
#include <utility>

#include "frontend/wgsl/check/calls.h"
#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/suggestion.h"
#include "ir/folder.h"
#include "ir/typing.h"

namespace refract::wgsl {
namespace {

using ir::Pattern;
using ir::Shape;

// The best conversion comes first.
constexpr std::array kScalarsByRank = {kAbstractInt, ir::kI32, ir::kU32, kAbstractFloat,
                                       ir::kF32,     ir::kF16, ir::kBool};

// Picks T's scalar type from `domain`. `leaf` is the common scalar type of the arguments that use
// T.
TypeId PickScalar(ir::Domain domain, TypeId leaf, bool may_be_abstract) {
  if (!IsAbstractScalar(leaf)) return (domain & ir::DomainOf(leaf)) != 0 ? leaf : TypeId();
  for (const TypeId scalar : kScalarsByRank) {
    if ((domain & ir::DomainOf(scalar)) != 0 && CommonScalar(leaf, scalar) == scalar &&
        (may_be_abstract || !IsAbstractScalar(scalar))) {
      return scalar;
    }
  }
  return {};
}

TypeId InferT(Context& context, const Call& call, const ir::Signature& signature) {
  if (signature.domain == 0) return ir::kVoid;
  TypeId model;
  TypeId leaf;
  for (size_t i = 0; i < signature.arity; ++i) {
    const TypeId type = call.arguments[i].type;
    if (signature.operands[i] == Pattern::kAtomicT) {
      const ir::Type pointer = context.types[type];
      if (!pointer.is_pointer()) return {};
      const ir::Type pointee = context.types[pointer.element];
      // An atomic<vec2u> has builtins of its own, and float_atomics.h handles an atomic<f32>.
      const bool suits = pointee.kind == ir::TypeKind::kAtomic &&
                         !context.rules.IsAtomicPair(pointee) && !pointee.is_float_atomic();
      return suits ? pointee.element : TypeId();
    }
    if (signature.operands[i] != Pattern::kT && signature.operands[i] != Pattern::kScalarOfT)
      continue;
    leaf = model ? CommonScalar(leaf, context.rules[type].leaf) : context.rules[type].leaf;
    if (!leaf) return {};
    if (!model) model = type;
  }
  if (!ir::HasShape(context.types, context.types[model], signature.shape)) return {};
  const TypeId scalar = PickScalar(signature.domain, leaf,
                                   ir::IsFoldable(call.op) && AreConstant(context, call.arguments));
  return scalar ? context.types.WithScalar(model, scalar) : scalar;
}

std::string_view DescribePattern(Pattern pattern) {
  switch (pattern) {
    case Pattern::kVoid:
      return "";
    case Pattern::kT:
      return "T";
    case Pattern::kScalarOfT:
      return "S";
    case Pattern::kBoolsLikeT:
      return "a bool for each component";
    case Pattern::kI32sLikeT:
    case Pattern::kIntegersLikeT:
      return "an i32 for each component";
    case Pattern::kAtomicT:
      return "ptr<storage or workgroup, atomic<T>>";
    case Pattern::kColumnOfT:
      return "vecR<S>";
    case Pattern::kRowOfT:
      return "vecC<S>";
    case Pattern::kTransposeOfT:
      return "matRxC<S>";
    case Pattern::kBool:
      return "bool";
    case Pattern::kI32:
      return "i32";
    case Pattern::kU32:
      return "u32";
    case Pattern::kVec2F32:
      return "vec2<f32>";
    case Pattern::kVec3F32:
      return "vec3<f32>";
    case Pattern::kVec4F32:
      return "vec4<f32>";
    case Pattern::kVec4I32:
      return "vec4<i32>";
    case Pattern::kVec3U32:
      return "vec3<u32>";
    case Pattern::kVec4U32:
      return "vec4<u32>";
  }
  InternalError("unknown pattern");
}

std::string DescribeDomain(ir::Domain domain) {
  constexpr std::array<std::pair<TypeId, std::string_view>, 5> kScalars = {{{ir::kF32, "f32"},
                                                                            {ir::kF16, "f16"},
                                                                            {ir::kI32, "i32"},
                                                                            {ir::kU32, "u32"},
                                                                            {ir::kBool, "bool"}}};
  std::vector<std::string> names;
  for (const auto& [scalar, name] : kScalars) {
    if ((domain & ir::DomainOf(scalar)) != 0) names.emplace_back(name);
  }
  return JoinChoices(names);
}

// In the order of Shape.
constexpr auto kShapeNames = std::to_array<std::string_view>(
    {"S or vecN<S>", "S", "vecN<S>", "vec3<S>", "matCxR<S>", "matNxN<S>"});

}  // namespace

TypeId TryOverloads(Context& context, const Call& call, const ir::Signature& signature) {
  if (call.arguments.size() != signature.arity) return {};
  const TypeId t = InferT(context, call, signature);
  if (!t) return {};
  std::array<TypeId, 4> parameters;
  for (size_t i = 0; i < signature.arity; ++i) {
    const TypeId argument = call.arguments[i].type;
    const Pattern pattern = signature.operands[i];
    parameters[i] =
        pattern == Pattern::kAtomicT ? argument : ir::Instantiate(context.types, pattern, t);
    if (!context.rules.Converts(argument, parameters[i])) return {};
  }
  for (size_t i = 0; i < signature.arity; ++i) {
    call.arguments[i] = Cast(context, call.arguments[i], parameters[i]);
  }
  return ir::Instantiate(context.types, signature.result, t);
}

TypeId ResolveOverload(Context& context, const Call& call, const ir::Signature& signature) {
  const TypeId result = TryOverloads(context, call, signature);
  if (!result) FailOverload(context, call, {DescribeSignature(call, signature)});
  return result;
}

std::string DescribeSignature(const Call& call, const ir::Signature& signature) {
  std::string text = Concat(call.name, '(');
  for (size_t i = 0; i < signature.arity; ++i) {
    Append(text, i == 0 ? "" : ", ", DescribePattern(signature.operands[i]));
  }
  Append(text, signature.result == Pattern::kVoid ? ")" : ") -> ",
         DescribePattern(signature.result));
  if (signature.domain == 0) return text;
  text += ", where T is ";
  if (signature.shape != Shape::kScalar) {
    Append(text, kShapeNames[static_cast<size_t>(signature.shape)], " and S is ");
  }
  return text + DescribeDomain(signature.domain);
}

void FailOverload(Context& context, const Call& call,
                  std::initializer_list<std::string> candidates) {
  context.diagnostics.Error(DiagnosticCode::kTypeMismatch, call.span, "no overload matches '",
                            DescribeCall(context, call), "'");
  for (const std::string& candidate : candidates) {
    context.diagnostics.Note({}, Concat("candidate: ", candidate));
  }
  throw CheckError();
}

}  // namespace refract::wgsl
