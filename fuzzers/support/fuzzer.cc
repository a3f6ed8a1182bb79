// libFuzzer's entry points.
#include "support/fuzzer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>

#include "support/token_mutator.h"

namespace refract::fuzz {
namespace {

std::string_view AsText(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

size_t CopyOut(std::string_view text, uint8_t* out, size_t capacity) {
  const size_t size = std::min(text.size(), capacity);
  std::copy_n(text.begin(), size, out);
  return size;
}

}  // namespace

void Found(std::string_view fault) {
  std::cerr << "FOUND: " << fault << '\n';
  std::abort();
}

extern "C" {

// This is weak because the program that replays findings has no libFuzzer, and never mutates.
[[gnu::weak]] size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t capacity);

// Running an empty input loads the Clang module, if the target uses it. libFuzzer collects coverage
// only from code that is loaded before fuzzing starts.
[[gnu::visibility("default")]] int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  TestInput("");
  return 0;
}

[[gnu::visibility("default")]] int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  TestInput(AsText(data, size));
  return 0;
}

[[gnu::visibility("default")]] size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                                              size_t capacity, unsigned seed) {
  if (seed % 5 == 0) return LLVMFuzzerMutate(data, size, capacity);
  return CopyOut(MutateTokens(AsText(data, size), seed), data, capacity);
}

}  // extern "C"

}  // namespace refract::fuzz
