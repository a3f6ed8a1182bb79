// Lists of values, as docs/expectations.md describes them: "1, 2.5, 0..9, (0, 1)*4".
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "host/scalar.h"

namespace refract::host {

// A value as it was written, before reflection gives it a type.
struct Literal {
  enum class Kind : uint8_t { kInteger, kReal, kBitPattern, kAny };

  Kind kind = Kind::kAny;
  double real = 0;          // Set for a real or an integer.
  WideInteger integer = 0;  // Set for an integer or a bit pattern.

  // Converts the literal to `type`, rounding floats. Throws a UsageError if the type cannot hold
  // it.
  Scalar As(ScalarType type) const;
};

// Converts a number to another type. Throws a UsageError as Literal::As does.
Scalar Convert(Scalar value, ScalarType type);

struct ValueList {
  std::vector<Literal> values;
  bool open_ended = false;  // The list ends in "...".
};

// Throws a UsageError.
ValueList ParseValueList(std::string_view text);

}  // namespace refract::host
