#include "passes/pointers/rewrite/word_memory.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "ir/composites.h"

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

uint32_t MaskOf(uint32_t size) { return UINT32_MAX >> (32 - 8 * size); }

// Computes the variable part of the offset once, rather than for each element.
ByteOffset Factored(Builder& builder, ByteOffset offset, uint32_t alignment) {
  if (!offset.index) return offset;
  return {.index = offset.Quotient(builder, alignment), .scale = alignment};
}

struct Part {
  TypeId type;
  ByteOffset offset;
  uint32_t step;  // Its distance from the start of the composite is a multiple of this.
};

Part PartAt(Builder& builder, TypeId composite, ByteOffset offset, Value index) {
  const Types& types = builder.types();
  const std::optional<uint32_t> number = PartNumber(builder, index);
  const uint32_t step = types.OffsetOf(composite, number.value_or(1));
  return {types.ElementOf(composite, number.value_or(0)),
          number ? offset.Plus(step) : offset.Plus(builder, index, step), step};
}

}  // namespace

TypeId WordsFor(Module& module, TypeId type, TypeId word) {
  Types& types = module.types;
  const Type array = types[type];
  const uint32_t size = types[word].size;
  if (!array.override_count)
    return types.Array(word, std::max(1U, (types.Stride(type) + size - 1) / size));

  const auto apply = [&](Op op, Value left, uint32_t right) {
    return module.Expression(op, kU32, {left, module.U32(right)}, {});
  };
  const Value bytes = apply(Op::kMul, array.override_count, types.Stride(array.element));
  return types.OverrideSizedArray(word, apply(Op::kDiv, apply(Op::kAdd, bytes, size - 1), size));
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
  return BuildFromParts(builder_, type, NeedsLoop(builder_.types()[type]), [&](Value index) {
    const Part part = PartAt(builder_, type, offset, index);
    return Load(part.type, part.offset, std::gcd(alignment, part.step));
  });
}

void WordMemory::StoreComposite(Value value, ByteOffset offset, uint32_t alignment) {
  const TypeId type = builder_.TypeOf(value);
  const Value copy = NeedsLoop(builder_.types()[type]) ? builder_.Var(type, value) : Value();
  ForEachPart(builder_, type, static_cast<bool>(copy), [&](Value index) {
    const Value element = copy ? builder_.Load(builder_.Emit(Op::kAccess, {copy, index}))
                               : ExtractPart(builder_, value, index);
    const Part part = PartAt(builder_, type, offset, index);
    Store(element, part.offset, std::gcd(alignment, part.step));
  });
}

Value WordMemory::LoadWords(uint32_t count, ByteOffset offset, uint32_t alignment) {
  if (count == 1) return LoadBits(4, offset, alignment);
  const TypeId type = builder_.types().Vector(kU32, count);
  if (const Value cell = alignment % (4 * count) == 0 ? Cell(type, offset) : Value()) {
    return builder_.Emit(Op::kLoad, {cell}, flags_);
  }
  if (const Value word = WideWord(count, offset, alignment)) {
    return builder_.Bitcast(type, builder_.Emit(Op::kLoad, {word}, flags_));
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
  } else if (const Value word = WideWord(count, offset, alignment)) {
    builder_.Emit(Op::kStore, {word, builder_.Bitcast(ir::kU64, words)}, flags_);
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
  const Value pointer = WordAt(offset);
  const Value word = builder_.Emit(Op::kLoad, {pointer}, flags_);
  const Value shifted = builder_.Emit(Op::kShr, {word, BitPosition(pointer, offset)});
  return builder_.Emit(Op::kAnd, {builder_.Convert(kU32, shifted), builder_.U32(MaskOf(size))});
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
  const Value word = WordAt(offset);
  const Value position = BitPosition(word, offset);
  const TypeId type = builder_.TypeOf(position);
  const Value mask = builder_.module().Integer(type, MaskOf(size));
  bits = builder_.Convert(type, bits);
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

Value WordMemory::WordAt(ByteOffset offset) {
  const Value word = Cell(kU32, offset);
  return word ? word : Cell(ir::kU64, offset);
}

Value WordMemory::BitPosition(Value word, ByteOffset offset) {
  const TypeId type = builder_.TypeInfo(word).element;
  const Value bytes = offset.Remainder(builder_, builder_.types()[type].size);
  return builder_.Convert(type, builder_.Emit(Op::kMul, {bytes, builder_.U32(8)}));
}

// If the memory has wide words, and those `count` u32 are exactly one of them, points to it.
Value WordMemory::WideWord(uint32_t count, ByteOffset offset, uint32_t alignment) {
  return count == 2 && alignment % 8 == 0 && !view_(kU32) ? Cell(ir::kU64, offset) : Value();
}

}  // namespace refract::passes::pointers
