#include "passes/pointers/rewrite/word_memory.h"

#include <algorithm>
#include <numeric>

namespace refract::passes::pointers {
namespace {

// A larger array is copied by a loop.
constexpr uint32_t kMaxUnrolledBytes = 256;

bool NeedsLoop(const Type& type) { return type.is_array() && type.size > kMaxUnrolledBytes; }

// Whether the type is one bitcast away from a u32 or a vector of them.
bool MovesAsWords(const Type& type, uint32_t alignment) {
  if (type.of_bools() || type.size % 4 != 0 || type.size > 16) return false;
  return type.is_scalar() || (type.is_vector() && type.count <= 4 && alignment >= 4);
}

TypeId Unsigned(uint32_t size) { return Types::Scalar(ir::TypeKind::kUnsigned, size * 8); }

// Computes the variable part of the offset once, rather than for each element.
ByteOffset Factored(Builder& builder, ByteOffset offset, uint32_t alignment) {
  if (!offset.index) return offset;
  return {.index = offset.Quotient(builder, alignment), .scale = alignment};
}

}  // namespace

TypeId WordsFor(Module& module, TypeId type) {
  Types& types = module.types;
  const Type array = types[type];
  if (!array.override_count) return types.Array(kU32, std::max(1U, (types.Stride(type) + 3) / 4));

  const auto apply = [&](Op op, Value left, uint32_t right) {
    return module.Expression(op, kU32, {left, module.U32(right)}, {});
  };
  const Value bytes = apply(Op::kMul, array.override_count, types.Stride(array.element));
  return types.OverrideSizedArray(kU32, apply(Op::kDiv, apply(Op::kAdd, bytes, 3), 4));
}

WordMemory::WordMemory(Builder& builder, Value words)
    : WordMemory(builder, [words](TypeId cell) { return cell == kU32 ? words : Value(); }) {}

Value WordMemory::Cell(TypeId cell, ByteOffset offset) {
  const Value cells = view_(cell);
  if (!cells) return {};
  return builder_.Emit(Op::kAccess,
                       {cells, offset.Quotient(builder_, builder_.types()[cell].size)});
}

Value WordMemory::Load(TypeId type, ByteOffset offset, uint32_t alignment) {
  const Type info = builder_.types()[type];
  if (MovesAsWords(info, alignment)) {
    return builder_.Bitcast(type, LoadWords(info.size / 4, offset, alignment));
  }
  if (info.is_composite()) {
    return LoadComposite(type, Factored(builder_, offset, alignment), alignment);
  }
  const Value bits = LoadBits(info.size, offset, alignment);
  if (info.of_bools()) return builder_.Emit(Op::kNe, {bits, builder_.U32(0)});
  return builder_.Bitcast(type, builder_.Convert(Unsigned(info.size), bits));
}

void WordMemory::Store(Value value, ByteOffset offset, uint32_t alignment) {
  const Type info = builder_.TypeInfo(value);
  if (MovesAsWords(info, alignment)) {
    const TypeId words = builder_.types().Vector(kU32, info.size / 4);
    StoreWords(builder_.Bitcast(words, value), offset, alignment);
  } else if (info.is_composite()) {
    StoreComposite(value, Factored(builder_, offset, alignment), alignment);
  } else {
    if (!info.of_bools()) value = builder_.Bitcast(Unsigned(info.size), value);
    StoreBits(builder_.Convert(kU32, value), info.size, offset, alignment);
  }
}

Value WordMemory::LoadComposite(TypeId type, ByteOffset offset, uint32_t alignment) {
  const Types& types = builder_.types();
  const Type info = types[type];
  if (NeedsLoop(info)) {
    const uint32_t stride = types.Stride(info.element);
    const Value copy = builder_.Var(type);
    builder_.For(builder_.U32(0), builder_.U32(info.count), builder_.U32(1), [&](Value i) {
      const Value element =
          Load(info.element, offset.Plus(builder_, i, stride), std::gcd(alignment, stride));
      builder_.Store(builder_.Emit(Op::kAccess, {copy, i}), element);
    });
    return builder_.Load(copy);
  }

  ValueList elements;
  for (uint32_t i = 0; i < info.count; ++i) {
    const uint32_t start = types.OffsetOf(type, i);
    elements.push_back(
        Load(types.ElementOf(type, i), offset.Plus(start), std::gcd(alignment, start)));
  }
  return builder_.Construct(type, elements);
}

void WordMemory::StoreComposite(Value value, ByteOffset offset, uint32_t alignment) {
  const Types& types = builder_.types();
  const TypeId type = builder_.TypeOf(value);
  const Type info = types[type];
  if (NeedsLoop(info)) {
    const uint32_t stride = types.Stride(info.element);
    const Value copy = builder_.Var(type, value);
    builder_.For(builder_.U32(0), builder_.U32(info.count), builder_.U32(1), [&](Value i) {
      const Value element = builder_.Load(builder_.Emit(Op::kAccess, {copy, i}));
      Store(element, offset.Plus(builder_, i, stride), std::gcd(alignment, stride));
    });
    return;
  }

  for (uint32_t i = 0; i < info.count; ++i) {
    const uint32_t start = types.OffsetOf(type, i);
    Store(builder_.Extract(value, i), offset.Plus(start), std::gcd(alignment, start));
  }
}

Value WordMemory::LoadWords(uint32_t count, ByteOffset offset, uint32_t alignment) {
  if (count == 1) return LoadBits(4, offset, alignment);
  const TypeId type = builder_.types().Vector(kU32, count);
  if (const Value cell = alignment % (4 * count) == 0 ? Cell(type, offset) : Value()) {
    return builder_.Emit(Op::kLoad, {cell}, flags_);
  }
  offset = Factored(builder_, offset, alignment);
  ValueList words;
  for (uint32_t i = 0; i < count; ++i) words.push_back(LoadBits(4, offset.Plus(4 * i), alignment));
  return builder_.Construct(type, words);
}

void WordMemory::StoreWords(Value words, ByteOffset offset, uint32_t alignment) {
  const TypeId type = builder_.TypeOf(words);
  const uint32_t count = builder_.types()[type].lanes();
  if (count == 1) {
    StoreBits(words, 4, offset, alignment);
  } else if (const Value cell = alignment % (4 * count) == 0 ? Cell(type, offset) : Value()) {
    builder_.Emit(Op::kStore, {cell, words}, flags_);
  } else {
    offset = Factored(builder_, offset, alignment);
    for (uint32_t i = 0; i < count; ++i) {
      StoreBits(builder_.Extract(words, i), 4, offset.Plus(4 * i), alignment);
    }
  }
}

// Gives 1, 2 or 4 bytes as the low bits of a u32, with zeros above.
Value WordMemory::LoadBits(uint32_t size, ByteOffset offset, uint32_t alignment) {
  if (alignment < size) {
    const uint32_t half = size / 2;
    const Value low = LoadBits(half, offset, alignment);
    const Value high = LoadBits(half, offset.Plus(half), alignment);
    return builder_.Emit(Op::kOr, {low, builder_.Emit(Op::kShl, {high, builder_.U32(8 * half)})});
  }
  if (const Value cell = Cell(Unsigned(size), offset)) {
    return builder_.Convert(kU32, builder_.Emit(Op::kLoad, {cell}, flags_));
  }
  const Value word = builder_.Emit(Op::kLoad, {Cell(kU32, offset)}, flags_);
  const Value shifted = builder_.Emit(Op::kShr, {word, BitPosition(offset)});
  return builder_.Emit(Op::kAnd, {shifted, builder_.U32((1U << (8 * size)) - 1)});
}

// Stores the low 1, 2 or 4 bytes of a u32.
void WordMemory::StoreBits(Value bits, uint32_t size, ByteOffset offset, uint32_t alignment) {
  if (alignment < size) {
    const uint32_t half = size / 2;
    StoreBits(bits, half, offset, alignment);
    const Value high = builder_.Emit(Op::kShr, {bits, builder_.U32(8 * half)});
    StoreBits(high, half, offset.Plus(half), alignment);
  } else if (const Value cell = Cell(Unsigned(size), offset)) {
    builder_.Emit(Op::kStore, {cell, builder_.Convert(Unsigned(size), bits)}, flags_);
  } else {
    StoreIntoWord(bits, size, offset);
  }
}

void WordMemory::StoreIntoWord(Value bits, uint32_t size, ByteOffset offset) {
  const Value word = Cell(kU32, offset);
  const Value position = BitPosition(offset);
  const Value mask = builder_.U32((1U << (8 * size)) - 1);
  const Value kept = builder_.Emit(Op::kNot, {builder_.Emit(Op::kShl, {mask, position})});
  const Value added = builder_.Emit(Op::kShl, {builder_.Emit(Op::kAnd, {bits, mask}), position});

  const Space space = builder_.TypeInfo(word).space;
  if (space != Space::kFunction && space != Space::kPrivate) {
    // Other invocations may be writing the rest of the word.
    builder_.Emit(Op::kAtomicAnd, {word, kept});
    builder_.Emit(Op::kAtomicOr, {word, added});
  } else {
    const Value rest = builder_.Emit(Op::kAnd, {builder_.Emit(Op::kLoad, {word}, flags_), kept});
    builder_.Emit(Op::kStore, {word, builder_.Emit(Op::kOr, {rest, added})}, flags_);
  }
}

Value WordMemory::BitPosition(ByteOffset offset) {
  return builder_.Emit(Op::kMul, {offset.Remainder(builder_, 4), builder_.U32(8)});
}

}  // namespace refract::passes::pointers
