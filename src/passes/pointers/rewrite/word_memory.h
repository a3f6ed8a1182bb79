#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "passes/pointers/rewrite/byte_offset.h"
#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

// Loads and stores values of any plain type, at any offset, in memory that is declared as words.
class WordMemory {
 public:
  // Returns the memory as a pointer to an array of `cell`, or an absent value if it cannot be
  // viewed that way. Any memory can be viewed as u32, or else as u64, and a buffer can be bound
  // again with narrower or wider cells.
  using View = std::function<Value(TypeId cell)>;

  // `flags` go on each load and store.
  WordMemory(Builder& builder, View view, Flags flags = Flags::kNone)
      : builder_(builder), view_(std::move(view)), flags_(flags) {}
  WordMemory(Builder& builder, Value words);

  // The offset is a multiple of `alignment`.
  Value Load(TypeId type, ByteOffset offset, uint32_t alignment);
  void Store(Value value, ByteOffset offset, uint32_t alignment);
  // Returns a pointer to the cell at that offset, or an absent value if there is no such view.
  Value Cell(TypeId cell, ByteOffset offset);
  // Returns a pointer to the u32 or u64 that holds the byte at that offset.
  Value WordAt(ByteOffset offset);
  // Where that byte starts in that word. The result has the word's type.
  Value BitPosition(Value word, ByteOffset offset);

 private:
  Value LoadComposite(TypeId type, ByteOffset offset, uint32_t alignment);
  void StoreComposite(Value value, ByteOffset offset, uint32_t alignment);
  Value LoadWords(uint32_t count, ByteOffset offset, uint32_t alignment);
  void StoreWords(Value words, ByteOffset offset, uint32_t alignment);
  Value LoadBits(uint32_t size, ByteOffset offset, uint32_t alignment);
  void StoreBits(Value bits, uint32_t size, ByteOffset offset, uint32_t alignment);
  void StoreIntoWord(Value bits, uint32_t size, ByteOffset offset);
  Value WideWord(uint32_t count, ByteOffset offset, uint32_t alignment);

  Builder& builder_;
  View view_;
  Flags flags_ = Flags::kNone;
};

// The array of words that can hold a variable of that type.
TypeId WordsFor(Module& module, TypeId type, TypeId word = kU32);

}  // namespace refract::passes::pointers
