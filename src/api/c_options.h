#pragma once

#include "refract/options.h"
#include "refract/refract.h"

struct refract_options {  // NOLINT(readability-identifier-naming): C names it.
  refract::Options options;
  const char* complaint = nullptr;  // About a value that a setter could not take.
};
