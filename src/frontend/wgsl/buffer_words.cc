#include "frontend/wgsl/buffer_words.h"

#include <optional>

namespace refract::wgsl {

using ir::Op;
using ir::TypeId;
using ir::Value;

Value Calculate(ir::Builder& builder, Op op, Value a, Value b) {
  ir::Module& module = builder.module();
  if (module.IsKnown(a) && module.IsKnown(b)) return ir::Fold(module, op, ir::kU32, {a, b}).value;
  if (op == Op::kAdd && module.IsZero(a)) return b;
  if ((op == Op::kAdd || op == Op::kSub) && module.IsZero(b)) return a;
  return builder.Emit(op, {a, b});
}

BufferWords::BufferWords(ir::Builder& builder, ir::GlobalId buffer, ir::Flags flags, Budget& parts)
    : builder_(builder),
      types_(builder.types()),
      buffer_(buffer),
      flags_(flags),
      parts_(parts),
      word_(types_.ElementOf(types_.Pointee(builder.TypeOf(buffer)))),
      word_size_(types_[word_].size) {}

Value BufferWords::Load(TypeId type, Value offset) {
  return LoadAt(type, Calculate(builder_, Op::kDiv, offset, builder_.U32(word_size_)));
}

void BufferWords::Store(Value offset, Value value) {
  StoreAt(Calculate(builder_, Op::kDiv, offset, builder_.U32(word_size_)), value);
}

Value BufferWords::WordAt(Value index, uint32_t step) {
  index = Calculate(builder_, Op::kAdd, index, builder_.U32(step));
  // A constant index past the end makes pipeline creation fail, but the source's index may have
  // been legal. Hiding the constant in a `let` leaves it to the run-time bounds check.
  const ir::Type words = types_[builder_.TypeInfo(buffer_).element];
  const std::optional<int64_t> known = builder_.module().IntegerOf(index);
  if (known && !words.is_runtime_array() && *known >= words.count)
    index = builder_.Emit(Op::kLet, {index});
  return builder_.Emit(Op::kAccess, {buffer_, index}, flags_);
}

Value BufferWords::PartAt(Value index, TypeId composite, uint32_t part) {
  return Calculate(builder_, Op::kAdd, index,
                   builder_.U32(types_.OffsetOf(composite, part) / word_size_));
}

// Emits a loop over the array. `body` gets an element's index and the index of its first word.
template <typename Body>
void BufferWords::ForEachElement(TypeId array, Value index, Body body) {
  const Value stride = builder_.U32(types_.Stride(types_[array].element) / word_size_);
  builder_.For(builder_.U32(0), builder_.U32(types_[array].count), builder_.U32(1), [&](Value i) {
    body(i, Calculate(builder_, Op::kAdd, index, builder_.Emit(Op::kMul, {i, stride})));
  });
}

Value BufferWords::LoadAt(TypeId type, Value index) {
  parts_.Spend(1, builder_.span());
  const ir::Type info = types_[type];
  if (info.is_array()) {
    const Value array = builder_.Var(type);
    ForEachElement(type, index, [&](Value i, Value first_word) {
      const Value element = LoadAt(info.element, first_word);
      builder_.Store(builder_.Emit(Op::kAccess, {array, i}), element);
    });
    return builder_.Load(array);
  }
  ir::ValueList parts;
  if (info.is_composite()) {
    for (uint32_t i = 0; i < info.count; ++i) {
      parts.push_back(LoadAt(types_.ElementOf(type, i), PartAt(index, type, i)));
    }
    return builder_.Construct(type, parts);
  }
  for (uint32_t i = 0; i < info.size / word_size_; ++i)
    parts.push_back(builder_.Load(WordAt(index, i)));
  return builder_.Bitcast(
      type,
      parts.size() == 1 ? parts[0] : builder_.Construct(types_.Vector(word_, parts.size()), parts));
}

void BufferWords::StoreAt(Value index, Value value) {
  parts_.Spend(1, builder_.span());
  const TypeId type = builder_.TypeOf(value);
  const ir::Type info = types_[type];
  if (info.is_array()) {
    ForEachElement(type, index, [&](Value i, Value first_word) {
      StoreAt(first_word, builder_.Emit(Op::kExtract, {value, i}));
    });
  } else if (info.is_composite()) {
    for (uint32_t i = 0; i < info.count; ++i) {
      const Value part = builder_.Extract(value, i);
      StoreAt(PartAt(index, type, i), part);
    }
  } else {
    const uint32_t count = info.size / word_size_;
    const Value words = builder_.Bitcast(types_.Vector(word_, count), value);
    for (uint32_t i = 0; i < count; ++i) {
      const Value word = count == 1 ? words : builder_.Extract(words, i);
      builder_.Store(WordAt(index, i), word);
    }
  }
}

}  // namespace refract::wgsl
