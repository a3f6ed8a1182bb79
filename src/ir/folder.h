// Evaluates ops on constants, for constant expressions and for optimisation alike.
#pragma once

#include <cstdint>
#include <string>

#include "ir/module.h"

namespace refract::ir {

enum class FoldError : uint8_t {
  kNone,
  kNotFoldable,  // The op has effects, or depends on more than its operands.
  kOverflow,     // Of an integer op that may not wrap, or a conversion that is undefined.
  kDivisionByZero,
  kOutOfRange,  // An index or a shift count.
  kNotFinite,   // The result, or a step towards it, is an infinity or a NaN.
};

struct Folded {
  Value value;  // Absent if there is an error.
  FoldError error = FoldError::kNone;
};

// Whether Fold can give the op a value at all.
bool IsFoldable(Op op);

// What the op gives at run time, for known operands. Floats are rounded at each step.
Folded Fold(Module& module, Op op, TypeId result, Values operands);

struct Evaluated {
  Value value;        // Absent if there is an error, or if the op has to wait for run time.
  std::string error;  // A message for the user, or empty.
};

// Applies WGSL's rules for constant expressions, which are stricter than run time: x / 0, a shift
// by the width, an index out of range and reversed bounds are errors as soon as those operands are
// known, whatever the others are. The checker and pipeline creation both come here.
//
// An operand that is not a constant may be absent; `operand_types` has every operand's type, and
// gives an access's composite directly. With known operands the value is known. With symbolic ones
// it is an expression at `span`.
Evaluated EvaluateStrictly(Module& module, Op op, TypeId result, Values operands,
                           std::span<const TypeId> operand_types, Span span);

}  // namespace refract::ir
