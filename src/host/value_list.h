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
  double real = 0;          // Of a real or an integer.
  WideInteger integer = 0;  // Of an integer or a bit pattern.

  // Throws a UsageError if the type has no such value. Floats are rounded.
  Scalar As(ScalarType type) const;
};

// The same number as another type. Throws a UsageError as Literal::As does.
Scalar Convert(Scalar value, ScalarType type);

struct ValueList {
  std::vector<Literal> values;
  bool open_ended = false;  // It ends in "...".
};

// Throws a UsageError.
ValueList ParseValueList(std::string_view text);

}  // namespace refract::host
