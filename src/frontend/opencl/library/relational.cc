// The relational builtins: comparisons, tests of a float's class, and selection.

#include "base/numbers.h"
#include "frontend/opencl/library/library.h"

namespace refract::opencl_library {
namespace {

template <Op kOp>
Value Apply(Builder& builder, Values x) {
  return builder.Emit(kOp, x);
}

Value IsUnordered(Builder& builder, Values x) {
  return builder.Emit(Op::kOr,
                      {builder.Emit(Op::kIsNan, {x[0]}), builder.Emit(Op::kIsNan, {x[1]})});
}

Value IsOrdered(Builder& builder, Values x) {
  return builder.Emit(Op::kNot, {IsUnordered(builder, x)});
}

Value IsLessOrGreater(Builder& builder, Values x) {
  return builder.Emit(Op::kOr, {builder.Emit(Op::kLt, x), builder.Emit(Op::kGt, x)});
}

Value IsFinite(Builder& builder, Values x) {
  const double largest = LargestFloat(builder.TypeInfo(x[0]).bits);
  return builder.Emit(Op::kLe, {builder.Emit(Op::kAbs, x), builder.FloatLike(x[0], largest)});
}

Value IsNormal(Builder& builder, Values x) {
  const uint32_t bits = builder.TypeInfo(x[0]).bits;
  const Value smallest =
      builder.module().Bits(builder.TypeOf(x[0]), uint64_t{1} << (FloatPrecision(bits) - 1));
  const Value large_enough = builder.Emit(Op::kGe, {builder.Emit(Op::kAbs, x), smallest});
  return builder.Emit(Op::kAnd, {large_enough, IsFinite(builder, x)});
}

Value SignBit(Builder& builder, Values x) { return TopBit(builder, x[0]); }

template <Op kOp>
Value OfTopBits(Builder& builder, Values x) {
  const Value top = TopBit(builder, x[0]);
  return builder.TypeInfo(top).is_vector() ? builder.Emit(kOp, {top}) : top;
}

struct Predicate {
  std::string_view name;
  Value (*test)(Builder& builder, Values arguments);
};
constexpr Predicate kPredicates[] = {
    {"all", OfTopBits<Op::kAll>},    {"any", OfTopBits<Op::kAny>},
    {"isequal", Apply<Op::kEq>},     {"isfinite", IsFinite},
    {"isgreater", Apply<Op::kGt>},   {"isgreaterequal", Apply<Op::kGe>},
    {"isinf", Apply<Op::kIsInf>},    {"isless", Apply<Op::kLt>},
    {"islessequal", Apply<Op::kLe>}, {"islessgreater", IsLessOrGreater},
    {"isnan", Apply<Op::kIsNan>},    {"isnormal", IsNormal},
    {"isnotequal", Apply<Op::kNe>},  {"isordered", IsOrdered},
    {"isunordered", IsUnordered},    {"signbit", SignBit},
};

// True is 1 as a scalar, and all ones in a vector.
Value AsTruth(Builder& builder, ir::TypeId type, Value condition) {
  if (!builder.types()[type].is_vector()) return builder.Convert(type, condition);
  ir::Module& module = builder.module();
  return builder.Emit(Op::kSelect, {condition, module.Integer(type, -1), module.Zero(type)});
}

Value Select(Builder& builder, Values x) {
  const Value condition = builder.TypeInfo(x[2]).is_vector()
                              ? TopBit(builder, x[2])
                              : builder.Emit(Op::kNe, {x[2], builder.Like(x[2], 0)});
  return builder.Emit(Op::kSelect, {condition, x[1], x[0]});
}

Value BitSelect(Builder& builder, Values x) {
  const Value zeros = AsIntegers(builder, ir::TypeKind::kUnsigned, x[0]);
  const Value ones = AsIntegers(builder, ir::TypeKind::kUnsigned, x[1]);
  const Value mask = AsIntegers(builder, ir::TypeKind::kUnsigned, x[2]);
  const Value changed = builder.Emit(Op::kAnd, {builder.Emit(Op::kXor, {zeros, ones}), mask});
  return builder.Bitcast(builder.TypeOf(x[0]), builder.Emit(Op::kXor, {zeros, changed}));
}

}  // namespace

Emitted EmitRelational(Library& library, Builder& builder, const Call& call) {
  if (const Predicate* row = FindRow(kPredicates, call.name)) {
    return AsTruth(builder, call.result, row->test(builder, call.arguments));
  }
  if (call.name == "select") return Select(builder, call.arguments);
  if (call.name != "bitselect") return std::nullopt;
  // A demoted double would reach a helper function as a float, which loses the mask's bits.
  if (library.precision().demotes_doubles) return BitSelect(builder, call.arguments);
  return library.Outline(builder, call, BitSelect);
}

}  // namespace refract::opencl_library
