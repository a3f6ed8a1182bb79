#pragma once

#include <cstddef>

#include "base/budget.h"
#include "base/span.h"
#include "base/work.h"

namespace refract {

// Every writer spells out the whole way from a variable at each use of a pointer, so a short source
// can ask for a vast amount of code. Call this as the code grows, which also counts the writer's
// work.
inline void LimitCodeSize(size_t bytes, Span span) {
  RequireWithin(bytes, limits::kMaxCodeBytes, "the code takes more bytes", span);
  SpendWork(1);
}

}  // namespace refract
