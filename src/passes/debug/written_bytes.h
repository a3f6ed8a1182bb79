#pragma once

#include "passes/debug/places.h"

namespace refract::passes::debug {

// Keeps a bit for each byte of a kernel's private variables that have no initializer, which says
// whether the byte has been written. Kernels cannot recurse, so each variable has bits of its own.
class WrittenBytes {
 public:
  explicit WrittenBytes(ir::Module& module);

  // Clears the variable's bits, and returns its Place::shadow. That is 0 if it needs no bits, or if
  // there are none left.
  Value Declare(Builder& builder, InstId var, const Uses& uses);
  // These two do nothing for a Place of another kind. IsUnwritten says whether none of the bytes
  // has been written, and takes only an access that IsShort.
  void Write(Builder& builder, const Place& place, uint32_t bytes, bool is_short);
  Value IsUnwritten(Builder& builder, const Place& place, uint32_t bytes);
  // Whether an access to this type, if it is aligned, has all its bits in one word.
  static bool IsShort(const ir::Type& type) {
    return type.size <= type.alignment && type.size <= kWordBits;
  }

 private:
  static constexpr uint32_t kWordBits = 32;
  static constexpr uint32_t kWords = 64;

  // The functions take the Place's shadow and offset, and a number of bytes.
  template <typename Body>
  Value Call(Builder& builder, FunctionId& id, std::string_view name, TypeId result,
             Values arguments, Body body);
  Value WordOf(Builder& builder, Value bit) const;

  ir::Module& module_;
  Value bits_;
  uint32_t used_words_ = 0;
  FunctionId write_, write_short_, is_unwritten_;
};

}  // namespace refract::passes::debug
