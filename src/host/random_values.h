// Inputs such as "random:64:seed=1:-1..1". They are the same on every system and in every release,
// because goldens depend on them.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string_view>

#include "host/scalar.h"
#include "host/value_list.h"

namespace refract::host {

// Both functions throw a UsageError.
class RandomValues {
 public:
  // Takes "seed=N[:LOW..HIGH]".
  explicit RandomValues(std::string_view text);

  Scalar Next(ScalarType type);

 private:
  struct Range {
    Literal low;
    Literal high;
  };

  // The C++ standard fixes this engine's output. It does not fix that of its distributions, so we
  // use none of them.
  std::mt19937_64 engine_;
  std::optional<Range> range_;
};

}  // namespace refract::host
