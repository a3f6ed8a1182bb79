#include "frontend/opencl/library/fold.h"

#include <limits>

#include "base/numbers.h"
#include "frontend/opencl/emit/named_op.h"
#include "frontend/opencl/library/library.h"

namespace refract::opencl_library {
namespace {

constexpr opencl::NamedOp kCombinations[] = {
    {"add", Op::kAdd}, {"mul", Op::kMul}, {"min", Op::kMin}, {"max", Op::kMax},
    {"and", Op::kAnd}, {"or", Op::kOr},   {"xor", Op::kXor},
};

Value Identity(ir::Module& module, const Fold& fold, TypeId id) {
  const ir::Type type = module.types[id];
  const Op combine = fold.combine;
  if (combine == Op::kMul) return module.Number(id, 1);
  if (combine == Op::kAnd) return module.Bits(id, fold.is_logical ? 1 : LowBits(type.bits));
  if (combine != Op::kMin && combine != Op::kMax) return module.Zero(id);
  if (type.of_floats()) {
    const double infinity = std::numeric_limits<double>::infinity();
    return module.Float(id, combine == Op::kMin ? infinity : -infinity);
  }
  const uint64_t largest = LowBits(type.bits - (type.of_signed() ? 1 : 0));
  return module.Bits(id, combine == Op::kMin ? largest : ~largest & LowBits(type.bits));
}

}  // namespace

std::optional<Fold> Fold::Named(std::string_view name) {
  Extent extent = Extent::kAll;
  if (Consume(name, "scan_inclusive_")) {
    extent = Extent::kInclusive;
  } else if (Consume(name, "scan_exclusive_")) {
    extent = Extent::kExclusive;
  } else if (!Consume(name, "reduce_")) {
    return std::nullopt;
  }
  const bool is_logical = Consume(name, "logical_");
  const std::optional<Op> combine = opencl::FindNamedOp(kCombinations, name);
  return combine ? std::optional(Fold{*combine, extent, is_logical}) : std::nullopt;
}

Accumulator::Accumulator(Builder& builder, const Fold& fold, TypeId type, Value self)
    : builder_(builder),
      fold_(fold),
      self_(self),
      total_(builder.Var(type, Identity(builder.module(), fold, type))) {}

// We select instead of branching, so that a sub-group stays together for its next shuffle.
void Accumulator::Offer(Value item, Value value, Value is_present) {
  Value counts = is_present;
  if (fold_.extent != Fold::Extent::kAll) {
    const Op relation = fold_.extent == Fold::Extent::kInclusive ? Op::kLe : Op::kLt;
    const Value comes_before = builder_.Emit(relation, {item, self_});
    counts = counts ? builder_.Emit(Op::kAnd, {counts, comes_before}) : comes_before;
  }
  const Value before = builder_.Load(total_);
  const Value after = builder_.Emit(fold_.combine, {before, value});
  builder_.Store(total_, counts ? builder_.Emit(Op::kSelect, {counts, after, before}) : after);
}

}  // namespace refract::opencl_library
