#pragma once

#include <cstdint>
#include <string_view>

#include "base/concat.h"
#include "base/error.h"
#include "base/span.h"

namespace refract {

// Counts something that a short source can ask a vast amount of, and refuses to go past a limit.
// docs/limits.md lists them for users.
class Budget {
 public:
  // `excess` starts the message, and " than the limit of N" ends it.
  constexpr Budget(uint64_t limit, std::string_view excess) : limit_(limit), excess_(excess) {}

  void Spend(uint64_t amount, Span span) {
    spent_ += amount;
    if (spent_ > limit_) Refuse(span, Concat(excess_, " than the limit of ", limit_));
  }

 private:
  uint64_t limit_;
  std::string_view excess_;
  uint64_t spent_ = 0;
};

// For a pass that takes whole values apart. Nested structs can double at each level.
inline constexpr Budget kPartsBudget(500'000,
                                     "the structs that are copied or zeroed have more parts");

// For a pass that copies functions. The copies can multiply at each level of calls.
inline constexpr Budget kCopiesBudget(
    2'000'000, "a copy of each function for each pointer that it takes needs more instructions");

}  // namespace refract
