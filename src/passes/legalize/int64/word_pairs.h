#pragma once

#include "ir/builder.h"

namespace refract::passes {

// A 64-bit integer as two u32 values.
struct WordPair {
  ir::Value low, high;
};

// Emits 64-bit arithmetic in 32-bit instructions.
class WordPairs {
 public:
  explicit WordPairs(ir::Builder& builder) : builder_(builder) {}

  // Convert from and to a vec2<u32>.
  WordPair Split(ir::Value vector);
  ir::Value Join(WordPair pair);
  // Convert from and to a bool, a float or a narrower integer.
  WordPair ConvertFrom(ir::Value value);
  ir::Value ConvertTo(ir::TypeId type, WordPair pair, bool is_signed);

  WordPair Add(WordPair a, WordPair b);
  WordPair Subtract(WordPair a, WordPair b);
  WordPair Negate(WordPair a);
  WordPair Multiply(WordPair a, WordPair b);
  WordPair MultiplyHigh(WordPair a, WordPair b, bool is_signed);
  // Gives the quotient or the remainder. `divider` comes from AddDivider.
  WordPair Divide(ir::FunctionId divider, WordPair a, WordPair b, bool is_signed, bool remainder);
  WordPair Bitwise(ir::Op op, WordPair a, WordPair b);
  // The count is a u32, and is taken modulo 64.
  WordPair ShiftLeft(WordPair a, ir::Value count);
  WordPair ShiftRight(WordPair a, ir::Value count, bool is_signed);

  ir::Value Compare(ir::Op op, WordPair a, WordPair b, bool is_signed);
  WordPair Select(ir::Value condition, WordPair if_true, WordPair if_false);
  WordPair Abs(WordPair a);
  // `op` is min or max.
  WordPair Extremum(ir::Op op, WordPair a, WordPair b, bool is_signed);

 private:
  ir::Value Emit(ir::Op op, ir::Value a, ir::Value b) { return builder_.Emit(op, {a, b}); }
  ir::Value Emit(ir::Op op, ir::Value a, uint32_t b) { return Emit(op, a, builder_.U32(b)); }
  ir::Value IsNegative(WordPair a) { return Emit(ir::Op::kGe, a.high, 1U << 31); }
  ir::Value ShiftWordRight(ir::Value word, ir::Value count, bool is_signed);
  ir::Value ToFloat(ir::TypeId type, WordPair magnitude);

  ir::Builder& builder_;
};

// Adds a function that divides two unsigned pairs, and gives vec4<u32>(quotient, remainder).
ir::FunctionId AddDivider(ir::Module& module);

}  // namespace refract::passes
