#include "runtime/vulkan/private_memory.h"

#include <cstddef>
#include <spirv/unified1/spirv.hpp>
#include <unordered_map>

#include "base/concat.h"

namespace refract::runtime::vulkan {

uint64_t CountPrivateBytes(std::span<const uint32_t> words) {
  constexpr size_t kHeaderWords = 5;
  // By id: a type's size, the size of what a pointer type points to, or a constant's value.
  std::unordered_map<uint32_t, uint64_t> numbers;
  uint64_t total = 0;
  for (size_t at = kHeaderWords, length = 0; at < words.size(); at += length) {
    length = words[at] >> spv::WordCountShift;
    if (length == 0 || length > words.size() - at) break;
    const auto word = [&](size_t index) { return index < length ? words[at + index] : 0; };
    switch (word(0) & spv::OpCodeMask) {
      case spv::OpTypeBool:
        numbers[word(1)] = 1;
        break;
      case spv::OpTypeInt:
      case spv::OpTypeFloat:
        numbers[word(1)] = word(2) / 8;
        break;
      case spv::OpTypeVector:
      case spv::OpTypeMatrix:
        numbers[word(1)] = numbers[word(2)] * word(3);
        break;
      case spv::OpTypeArray:
        numbers[word(1)] = numbers[word(2)] * numbers[word(3)];
        break;
      case spv::OpTypeStruct:
        for (size_t member = 2; member < length; ++member)
          numbers[word(1)] += numbers[word(member)];
        break;
      case spv::OpTypePointer:
        numbers[word(1)] = numbers[word(3)];
        break;
      case spv::OpConstant:
        numbers[word(2)] = word(3);
        break;
      case spv::OpVariable:
        if (word(3) == spv::StorageClassFunction || word(3) == spv::StorageClassPrivate) {
          total += numbers[word(1)];
        }
        break;
      default:
        break;
    }
  }
  return total;
}

void BlamePrivateMemory(const DriverError& failure, TargetDriver driver, uint64_t bytes) {
  // On an H200 with driver 580, an array of this size works, and one of 16,000 bytes does not.
  constexpr uint64_t kKnownToFit = 15'600;
  if (driver.kind != TargetDriver::Kind::kNvidia || bytes <= kKnownToFit) return;
  throw Unsupported(
      Concat("the device has no room for the program's private variables, which take ", bytes,
             " bytes in each invocation: ", failure.what()));
}

}  // namespace refract::runtime::vulkan
