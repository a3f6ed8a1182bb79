// When and where a kernel stores addresses.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <map>
#include <vector>

#include "passes/pointers/targets.h"

namespace refract::passes::pointers {

// Counts the instructions that are outside all loops, so that a loop happens in one moment.
using Moment = uint32_t;

// A set of moments, which grows and shrinks at its end.
class Periods {
 public:
  // The moments after `start`, up to `end`. It covers any period that began no earlier.
  void Add(Moment start, Moment end);
  void DropAfter(Moment start);
  bool Has(Moment moment) const;

 private:
  struct Period {
    Moment start;
    Moment end;
  };

  std::vector<Period> periods_;  // In order, and apart.
};

// The stores to one root.
class AddressWrites {
 public:
  void Add(Moment moment, Congruence bytes, uint32_t size);
  bool empty() const { return exact_.empty() && strided_.empty(); }
  // Whether a store at a moment that `counts` may reach those bytes.
  bool AnyOverlaps(Congruence bytes, uint32_t size, absl::FunctionRef<bool(Moment)> counts) const;

 private:
  struct Write {
    Moment moment;
    Congruence bytes;
    uint32_t size;
  };

  std::multimap<int64_t, Write> exact_;  // By offset.
  std::vector<Write> strided_;
  uint32_t largest_size_ = 0;
};

}  // namespace refract::passes::pointers
