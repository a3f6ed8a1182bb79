#include "passes/pointers/rewrite/word_atomics.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"

namespace refract::passes::pointers {
namespace {

// The cell may differ from the operands in signedness.
Value AtomicOnCell(Builder& builder, Op op, TypeId result, Value cell, ValueList values) {
  const TypeId type = builder.types().Pointee(builder.TypeOf(cell));
  for (Value& value : values) value = builder.Bitcast(type, value);
  values.insert(values.begin(), cell);
  const Value old = builder.Emit(op, values);
  return result == ir::kVoid ? old : builder.Bitcast(result, old);
}

constexpr auto kArithmetic = std::to_array<std::pair<Op, Op>>({
    {Op::kAtomicAdd, Op::kAdd},
    {Op::kAtomicSub, Op::kSub},
    {Op::kAtomicMin, Op::kMin},
    {Op::kAtomicMax, Op::kMax},
    {Op::kAtomicAnd, Op::kAnd},
    {Op::kAtomicOr, Op::kOr},
    {Op::kAtomicXor, Op::kXor},
});

// What the atomic leaves in memory that held `old`.
Value NewValue(Builder& builder, Op op, Value old, const ValueList& values) {
  if (op == Op::kAtomicCompareExchange) {
    return builder.Emit(Op::kSelect, {builder.Emit(Op::kEq, {old, values[0]}), values[1], old});
  }
  const auto row = std::ranges::find(kArithmetic, op, &std::pair<Op, Op>::first);
  return row == kArithmetic.end() ? values[0] : builder.Emit(row->second, {old, values[0]});
}

// Replaces the word with `change` of it, in a compare-exchange loop. Returns what it held before.
template <typename Change>
Value UpdateWord(Builder& builder, Value word, Change change) {
  const Value first = builder.Emit(Op::kAtomicLoad, {word});
  const Value seen = builder.Var(builder.TypeOf(first), first);
  builder.Within(builder.function().first_block(builder.Loop()), [&] {
    const Value expected = builder.Load(seen);
    const Value old = builder.Emit(Op::kAtomicCompareExchange, {word, expected, change(expected)});
    builder.Store(seen, old);
    builder.Emit(Op::kBreakUnless, {builder.Emit(Op::kNe, {old, expected})});
  });
  return builder.Load(seen);
}

// A 32-bit atomic on one half of a u64.
Value AtomicOnHalf(Builder& builder, Op op, TypeId type, Value word, Value first_bit,
                   const ValueList& values) {
  const auto half_of = [&](Value whole) {
    return builder.Convert(type, builder.Emit(Op::kShr, {whole, first_bit}));
  };
  if (op == Op::kAtomicLoad) return half_of(builder.Emit(op, {word}));
  const Value before = UpdateWord(builder, word, [&](Value whole) {
    const Value old = half_of(whole);
    const Value flipped = builder.Emit(Op::kXor, {old, NewValue(builder, op, old, values)});
    const Value widened = builder.Convert(ir::kU64, builder.Bitcast(kU32, flipped));
    return builder.Emit(Op::kXor, {whole, builder.Emit(Op::kShl, {widened, first_bit})});
  });
  return op == Op::kAtomicStore ? Value() : half_of(before);
}

}  // namespace

Value AtomicOnWords(Builder& builder, WordMemory& memory, Op op, TypeId type, ByteOffset offset,
                    const ValueList& values) {
  const TypeId bits = builder.types().UnsignedLike(type);
  const bool needs_sign = type != bits && (op == Op::kAtomicMin || op == Op::kAtomicMax);
  if (const Value cell = memory.Cell(needs_sign ? type : bits, offset)) {
    return AtomicOnCell(builder, op, op == Op::kAtomicStore ? ir::kVoid : type, cell, values);
  }
  const Value word = memory.WordAt(offset);
  const TypeId word_type = builder.TypeInfo(word).element;
  if (word_type == bits) {
    // The IR has no signed minimum or maximum on unsigned memory.
    return builder.Bitcast(type, UpdateWord(builder, word, [&](Value old) {
                             return builder.Bitcast(
                                 bits, NewValue(builder, op, builder.Bitcast(type, old), values));
                           }));
  }
  if (word_type == kU32) {
    Refuse(builder.span(),
           "on this target, a 64-bit atomic cannot work on this memory, which is also used as "
           "another type");
  }
  return AtomicOnHalf(builder, op, type, word, memory.BitPosition(word, offset), values);
}

}  // namespace refract::passes::pointers
