// libFuzzer's entry points.
#include "support/fuzzer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <random>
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

// In SPIR-V, one word becomes a copy of another or a number that could be an id.
size_t MutateWord(uint8_t* data, size_t size, unsigned seed) {
  std::mt19937 random(seed);
  const auto any_word = [&] {
    return data + (random() % (size / sizeof(uint32_t)) * sizeof(uint32_t));
  };
  uint32_t word = random() % 256;
  if (random() % 2 == 0) std::memcpy(&word, any_word(), sizeof word);
  std::memcpy(any_word(), &word, sizeof word);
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
  if (AsText(data, size).starts_with("\x03\x02\x23\x07")) return MutateWord(data, size, seed);
  return CopyOut(MutateTokens(AsText(data, size), seed), data, capacity);
}

}  // extern "C"

}  // namespace refract::fuzz
