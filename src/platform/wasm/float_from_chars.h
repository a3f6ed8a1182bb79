// Emscripten's C++ library lacks from_chars for floats. Without it toml++ would use a stream, and
// streams bring in all the locales. So the build includes this before toml++'s headers.
#pragma once

#include <charconv>

#include "base/float_text.h"

#define TOML_FLOAT_CHARCONV 1
#define TOML_INT_CHARCONV 1

#if _LIBCPP_VERSION < 200000
namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  return refract::FloatFromChars({first, last}, value);
}

}  // namespace std
#endif
