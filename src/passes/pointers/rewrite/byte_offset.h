#pragma once

#include <cstdint>

#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

// A byte offset as `index * scale + constant`, modulo 2^32. We keep the terms apart for as long as
// possible, so that the index of a[i] comes out as i instead of i * 4 / 4.
struct ByteOffset {
  Value index;  // A u32. If it is absent, the scale is 0.
  int64_t scale = 0;
  int64_t constant = 0;

  static ByteOffset OfBytes(Value bytes) { return {.index = bytes, .scale = 1}; }

  ByteOffset Plus(int64_t bytes) const { return {index, scale, constant + bytes}; }
  ByteOffset Plus(Builder& builder, Value count, int64_t stride) const;

  // Each of these emits a u32.
  Value Bytes(Builder& builder) const;
  Value Quotient(Builder& builder, uint32_t divisor) const;
  Value Remainder(Builder& builder, uint32_t divisor) const;
};

}  // namespace refract::passes::pointers
