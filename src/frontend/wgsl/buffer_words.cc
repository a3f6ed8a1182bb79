#include "frontend/wgsl/buffer_words.h"

#include <optional>

#include "ir/composites.h"

namespace refract::wgsl {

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

Value BufferWords::PartAt(Value index, TypeId composite, Value part) {
  const std::optional<uint32_t> number = PartNumber(builder_, part);
  const Value words = builder_.U32(types_.OffsetOf(composite, number.value_or(1)) / word_size_);
  return Calculate(builder_, Op::kAdd, index,
                   number ? words : builder_.Emit(Op::kMul, {part, words}));
}

Value BufferWords::LoadAt(TypeId type, Value index) {
  parts_.Spend(1, builder_.span());
  const ir::Type info = types_[type];
  if (info.is_composite()) {
    return BuildFromParts(builder_, type, info.is_array(), [&](Value i) {
      const TypeId part = types_.ElementOf(type, PartNumber(builder_, i).value_or(0));
      return LoadAt(part, PartAt(index, type, i));
    });
  }
  ir::ValueList parts;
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
    ForEachPart(builder_, type, /*as_loop=*/true, [&](Value i) {
      const Value first_word = PartAt(index, type, i);
      StoreAt(first_word, builder_.Emit(Op::kExtract, {value, i}));
    });
  } else if (info.is_composite()) {
    for (uint32_t i = 0; i < info.count; ++i) {
      const Value part = builder_.Extract(value, i);
      StoreAt(PartAt(index, type, builder_.U32(i)), part);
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
