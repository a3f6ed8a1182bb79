// Evaluates ops on constants, for constant expressions and for optimisation alike.
#pragma once

#include <cstdint>
#include <string>

#include "ir/module.h"

namespace refract::ir {

enum class FoldError : uint8_t {
  kNone,
  kNotFoldable,  // The op has effects, or depends on more than its operands.
  kOverflow,     // An integer op that must not wrap overflowed, or a conversion is undefined.
  kDivisionByZero,
  kOutOfRange,  // An index or a shift count is out of range.
  kNotFinite,   // The result, or a step towards it, is an infinity or a NaN.
};

struct Folded {
  Value value;  // Absent if there is an error.
  FoldError error = FoldError::kNone;
};

// Whether Fold can evaluate the op for any operands at all.
bool IsFoldable(Op op);

// Computes the value that the op would give at run time. The operands must be known constants.
// Floats are rounded at each step.
Folded Fold(Module& module, Op op, TypeId result, Values operands);

struct Evaluated {
  Value value;        // Absent if there is an error, or if the op has to wait for run time.
  std::string error;  // A message for the user, or empty.
};

// Evaluates an op by WGSL's rules for constant expressions, which are stricter than those at run
// time. Division by zero, a shift by the width or more, an index out of range and reversed bounds
// are errors as soon as the offending operands are known, even if the others are not. Both the WGSL
// checker and pipeline creation call this.
//
// An operand that is not a constant may be absent, so `operand_types` gives the type of every
// operand. For an `access`, it gives the composite's type instead of the pointer's. If all operands
// are known, so is the result. If some depend on overrides, the result is a symbolic expression
// located at `span`.
Evaluated EvaluateStrictly(Module& module, Op op, TypeId result, Values operands,
                           std::span<const TypeId> operand_types, Span span);

}  // namespace refract::ir
