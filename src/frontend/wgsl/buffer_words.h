#pragma once

#include <cstdint>

#include "base/budget.h"
#include "ir/builder.h"

namespace refract::wgsl {

// Reads and writes values of any fixed size in an array of words, at byte offsets that suit their
// alignment. Padding is never touched.
class BufferWords {
 public:
  // `flags` are put on each `access` to a word.
  BufferWords(ir::Builder& builder, ir::GlobalId buffer, ir::Flags flags, Budget& parts);

  ir::Value Load(ir::TypeId type, ir::Value offset);
  void Store(ir::Value offset, ir::Value value);

 private:
  // These take the index of the value's first word instead of a byte offset.
  ir::Value LoadAt(ir::TypeId type, ir::Value index);
  void StoreAt(ir::Value index, ir::Value value);
  ir::Value WordAt(ir::Value index, uint32_t step);
  ir::Value PartAt(ir::Value index, ir::TypeId composite, ir::Value part);

  ir::Builder& builder_;
  ir::Types& types_;
  ir::GlobalId buffer_;
  ir::Flags flags_;
  Budget& parts_;
  ir::TypeId word_;
  uint32_t word_size_;
};

// Arithmetic on u32 that folds known operands, so that constant offsets stay constant.
ir::Value Calculate(ir::Builder& builder, ir::Op op, ir::Value a, ir::Value b);

}  // namespace refract::wgsl
