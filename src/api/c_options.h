#pragma once

#include "refract/options.h"
#include "refract/refract.h"

struct refract_options {  // NOLINT(readability-identifier-naming): C names it.
  refract::Options options;
  const char* complaint = nullptr;  // Set if a setter was given an invalid value.
};
