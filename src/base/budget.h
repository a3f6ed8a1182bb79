// Refuses a source that exceeds one of the numbers in limits.h.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/limits.h"
#include "base/span.h"
#include "base/work.h"

namespace refract {

// Builds the message for an exceeded limit. `excess` is its first half: "this type nests deeper"
// gives "this type nests deeper than the limit of 64".
std::string LimitMessage(std::string_view excess, uint64_t limit);
[[noreturn]] void RefusePastLimit(uint64_t limit, std::string_view excess, Span span);

// Spells the size that is one byte past a limit, such as "4 GiB".
std::string SizePast(uint64_t max_bytes);

inline void RequireWithin(uint64_t amount, uint64_t limit, std::string_view excess, Span span) {
  if (amount > limit) RefusePastLimit(limit, excess, span);
}

// Counts work that a short source can multiply, and refuses the source once the count passes a
// limit. The work also counts against the host's budget, which work.h describes.
class Budget {
 public:
  constexpr Budget(uint64_t limit, std::string_view excess) : limit_(limit), excess_(excess) {}

  void Spend(uint64_t amount, Span span) {
    spent_ += amount;
    RequireWithin(spent_, limit_, excess_, span);
    SpendWork(amount);
  }
  uint64_t spent() const { return spent_; }

 private:
  uint64_t limit_;
  std::string_view excess_;
  uint64_t spent_ = 0;
};

// The budget of a pass that splits composite values into their parts. Nested structs can double the
// number of parts at each level.
inline constexpr Budget kPartsBudget(limits::kMaxParts,
                                     "the structs that are copied or zeroed have more parts");

// The budget of a pass that copies functions. The copies can multiply at each level of calls.
inline constexpr Budget kCopiesBudget(
    limits::kMaxCopiedInstructions,
    "a copy of each function for each pointer that it takes needs more instructions");

}  // namespace refract
