// What the tests of limits share.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "base/concat.h"
#include "base/error.h"
#include "platform/thread.h"

namespace refract {

// In each copy of `pattern`, $ is its number, from 1, and # is the one before.
inline std::string Repeat(std::string_view pattern, int count) {
  std::string text;
  for (int i = 1; i <= count; ++i) {
    for (const char c : pattern)
      text += c == '$' ? Concat(i) : c == '#' ? Concat(i - 1) : Concat(c);
  }
  return text;
}

inline std::string Nest(std::string_view open, std::string_view inner, std::string_view close,
                        int depth) {
  return Concat(Repeat(open, depth), inner, Repeat(close, depth));
}

// The promise is for optimized builds. The others have far larger frames.
inline void OnSmallStack(std::function<void()> work) {
  const platform::Thread thread(std::move(work), kDebugBuild ? 64 << 20 : 512 << 10);
}

}  // namespace refract
