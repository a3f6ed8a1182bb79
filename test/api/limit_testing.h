// What the tests of limits share.
#pragma once

#include <gtest/gtest.h>
#include <pthread.h>

#include <functional>
#include <string>
#include <string_view>

#include "base/concat.h"
#include "base/error.h"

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
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kDebugBuild ? 64 << 20 : 512 << 10);
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread;
  ASSERT_EQ(pthread_create(&thread, &attributes, start, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

}  // namespace refract
