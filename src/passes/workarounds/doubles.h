#pragma once

#include "refract/options.h"

namespace refract::workarounds {

// Says which of OpenCL's guarantees for doubles need library code, because the device's own
// instructions may break them. The OpenCL C front end applies these remedies by calling the
// library.
struct DoubleRemedies {
  bool rounds_division = false;  // Covers square roots too.
  bool keeps_subnormals = false;
  bool demotes = false;  // Doubles will become floats, so they need the builtins of floats.
  friend bool operator==(DoubleRemedies, DoubleRemedies) = default;
};

DoubleRemedies RemediesForDoubles(const Options& options);

}  // namespace refract::workarounds
