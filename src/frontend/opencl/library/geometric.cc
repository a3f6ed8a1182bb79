// The geometric builtins, on scalars and on vectors of up to four lanes.

#include "frontend/opencl/library/library.h"

namespace refract::opencl_library {
namespace {

// Drops lanes, or adds lanes of zero.
Value Resize(Builder& builder, Value value, uint32_t lanes) {
  const uint32_t present = builder.TypeInfo(value).lanes();
  if (present == lanes) return value;
  const ir::TypeId scalar = builder.types().ScalarOf(builder.TypeOf(value));
  return FromLanes(builder, builder.types().Vector(scalar, lanes), [&](uint32_t lane) {
    return lane < present ? Lane(builder, value, lane) : builder.module().Zero(scalar);
  });
}

Value Dot(Builder& builder, Value a, Value b) {
  return builder.Emit(builder.TypeInfo(a).is_vector() ? Op::kDot : Op::kMul, {a, b});
}

Value Cross(Builder& builder, Values x) {
  const Value cross =
      builder.Emit(Op::kCross, {Resize(builder, x[0], 3), Resize(builder, x[1], 3)});
  return Resize(builder, cross, builder.TypeInfo(x[0]).lanes());
}

// Returns the vector to measure: `p` for length(p), and `p - q` for distance(p, q).
Value Displacement(Builder& builder, Values x) {
  return x.size() == 1 ? x[0] : builder.Emit(Op::kSub, x);
}

Value FastLength(Builder& builder, Value vector) {
  return builder.Emit(Op::kSqrt, {Dot(builder, vector, vector)});
}

Value FastNormalize(Builder& builder, Values x) {
  const Value square = Dot(builder, x[0], x[0]);
  const Value is_zero = builder.Emit(Op::kEq, {square, builder.Like(square, 0)});
  const Value scale = builder.Emit(
      Op::kSelect, {is_zero, builder.Like(square, 1), builder.Emit(Op::kInverseSqrt, {square})});
  return builder.Emit(Op::kMul, {x[0], builder.Splat(scale, builder.TypeInfo(x[0]).lanes())});
}

// Calls a function of source/ that takes four lanes, padding the vector with zeros.
Value OutlinePadded(Library& library, Builder& builder, const Call& call,
                    std::string_view function) {
  return library.Outline(builder, call, [&](Builder& body, Values parameters) {
    const Value padded = Resize(body, Displacement(body, parameters), 4);
    const ir::TypeId scalar = body.types().ScalarOf(call.result);
    const Value value = library.CallArchived(body, function, scalar, {padded});
    return body.Convert(call.result, Resize(body, value, body.types()[call.result].lanes()));
  });
}

}  // namespace

Emitted EmitGeometric(Library& library, Builder& builder, const Call& call) {
  if (call.name == "dot") return Dot(builder, call.arguments[0], call.arguments[1]);
  if (call.name == "cross") return Cross(builder, call.arguments);

  std::string_view name = call.name;
  const bool fast = Consume(name, "fast_");
  if (name == "length" || name == "distance") {
    return fast ? FastLength(builder, Displacement(builder, call.arguments))
                : OutlinePadded(library, builder, call, "Length");
  }
  if (name == "normalize") {
    return fast ? library.Outline(builder, call, FastNormalize)
                : OutlinePadded(library, builder, call, "Normalize");
  }
  return std::nullopt;
}

}  // namespace refract::opencl_library
