#pragma once

#include "refract/options.h"

namespace refract::workarounds {

// Which of OpenCL's promises about doubles the device's own instructions may break. The remedies
// are library functions, so the OpenCL C front end applies them.
struct DoubleRemedies {
  bool rounds_division = false;  // Square roots too.
  bool keeps_subnormals = false;
  bool demotes = false;  // Doubles will become floats, so they need the builtins of floats.
  friend bool operator==(DoubleRemedies, DoubleRemedies) = default;
};

DoubleRemedies RemediesForDoubles(const Options& options);

}  // namespace refract::workarounds
