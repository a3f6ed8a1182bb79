#pragma once

#include <cstddef>

#include "base/budget.h"
#include "base/span.h"

namespace refract {

// Every writer spells out the whole way from a variable at each use of a pointer, so a short source
// can ask for a vast amount of code. Call this as the code grows, and count the work too.
inline void LimitCodeSize(size_t bytes, Span span) {
  RequireWithin(bytes, limits::kMaxCodeBytes, "the code takes more bytes", span);
}

}  // namespace refract
