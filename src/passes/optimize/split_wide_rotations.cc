#include "passes/optimize/split_wide_rotations.h"

#include <optional>
#include <utility>

#include "ir/rewrite.h"

namespace refract::passes {
namespace {

// Looks through the operations that keep an integer's value modulo 64.
Value Modulo64(const Builder& builder, Value count) {
  const ir::Function& function = builder.function();
  while (function.Is(count, Op::kConvert) || function.Is(count, Op::kAnd)) {
    const ValueList operands = function.operands(count.inst());
    if (!builder.TypeInfo(operands[0]).of_integers()) break;
    if (operands.size() == 2 && builder.module().IntegerOf(operands[1]) != 63) break;
    count = operands[0];
  }
  return count;
}

// Whether `a` is computed as a multiple of 64, minus `b`.
bool IsComplement(const Builder& builder, Value a, Value b) {
  const ir::Function& function = builder.function();
  if (!function.Is(a, Op::kSub) && !function.Is(a, Op::kSubNoWrap)) return false;
  const std::optional<int64_t> whole = builder.module().IntegerOf(function.operand(a.inst(), 0));
  return whole && *whole % 64 == 0 && Modulo64(builder, function.operand(a.inst(), 1)) == b;
}

bool AddUpToMultipleOf64(const Builder& builder, Value first, Value second) {
  const Value a = Modulo64(builder, first);
  const Value b = Modulo64(builder, second);
  const std::optional<int64_t> known_a = builder.module().IntegerOf(a);
  const std::optional<int64_t> known_b = builder.module().IntegerOf(b);
  if (known_a && known_b) return ((*known_a & 63) + (*known_b & 63)) % 64 == 0;
  return IsComplement(builder, a, b) || IsComplement(builder, b, a);
}

Value RotateRight(Builder& builder, Value x, Value count) {
  const TypeId pair = builder.types().Vector(ir::kU32, 2);
  const auto join = [&](Value low, Value high) {
    return builder.Bitcast(ir::kU64, builder.Construct(pair, {low, high}));
  };
  count = builder.Convert(ir::kU32, count);
  const Value halves = builder.Bitcast(pair, x);
  const Value first = builder.Extract(halves, 0);
  const Value second = builder.Extract(halves, 1);
  const Value swaps =
      builder.Emit(Op::kNe, {builder.Emit(Op::kAnd, {count, builder.U32(32)}), builder.U32(0)});
  const Value low = builder.Emit(Op::kSelect, {swaps, second, first});
  const Value high = builder.Emit(Op::kSelect, {swaps, first, second});
  const Value rest = builder.Emit(Op::kAnd, {count, builder.U32(31)});
  const auto funnel = [&](Value bottom, Value top) {
    return builder.Convert(ir::kU32, builder.Emit(Op::kShr, {join(bottom, top), rest}));
  };
  const Value new_low = funnel(low, high);
  return join(new_low, funnel(high, low));
}

}  // namespace

void SplitWideRotations(ir::Module& module) {
  ir::ForEach(module, {Op::kOr}, [](Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    if (function[inst].type != ir::kU64) return;
    Value left = function.operand(inst, 0);
    Value right = function.operand(inst, 1);
    if (function.Is(left, Op::kShrMasked)) std::swap(left, right);
    if (!function.Is(left, Op::kShlMasked) || !function.Is(right, Op::kShrMasked)) return;
    const Value x = function.operand(right.inst(), 0);
    const Value count = function.operand(right.inst(), 1);
    if (function.operand(left.inst(), 0) == x &&
        AddUpToMultipleOf64(builder, function.operand(left.inst(), 1), count)) {
      function.Replace(inst, RotateRight(builder, x, count));
    }
  });
}

}  // namespace refract::passes
