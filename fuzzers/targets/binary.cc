// Fuzzes stored objects and program binaries. Their checksums would reject nearly every mutated
// input, so we recompute them first. docs/opencl-c.md and docs/opencl-driver.md have the formats.
#include "icd/binary.h"

#include <xxhash.h>

#include <cstdint>
#include <cstring>
#include <string>

#include "icd/error.h"
#include "support/compile.h"
#include "support/fuzzer.h"

namespace refract::fuzz {
namespace {

constexpr size_t kFormat1Checksum = 14;
constexpr size_t kEnvelopeChecksum = 18;
constexpr size_t kObjectChecksum = 16;

// In every format the checksum covers all that follows it.
template <typename Hash>
std::string Resealed(std::string bytes, size_t position, Hash hash) {
  const size_t end = position + sizeof(uint64_t);
  if (bytes.size() < end) return bytes;
  const uint64_t checksum = hash(bytes.data() + end, bytes.size() - end);
  std::memcpy(bytes.data() + position, &checksum, sizeof checksum);
  return bytes;
}

}  // namespace

void TestInput(std::string_view input) {
  std::string bytes(input);
  if (input.starts_with("RefractCL\x1a\2")) {
    bytes = Resealed(bytes, kEnvelopeChecksum, XXH3_64bits);
  } else if (input.starts_with("RefractCL")) {
    bytes = Resealed(bytes, kFormat1Checksum,
                     [](const char* data, size_t size) { return XXH64(data, size, 0); });
  }
  try {
    const icd::Binary binary = icd::Decode(bytes, /*origin=*/"");
    const std::string object = Resealed(binary.object, kObjectChecksum, XXH3_64bits);
    CompileForEveryTarget({Language::kObject, "input.ro", object});
  } catch (const icd::Error& error) {
    if (error.code() != CL_INVALID_BINARY) Found(error.what());
  }
}

}  // namespace refract::fuzz
