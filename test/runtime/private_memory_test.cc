#include "runtime/vulkan/private_memory.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <cstring>
#include <vector>

#include "refract/compiler.h"

namespace refract::runtime::vulkan {
namespace {

using Kind = TargetDriver::Kind;

TEST(PrivateMemory, CountsOnlyWhatEachInvocationHas) {
  const Result result = Compile({.name = "shader.wgsl", .text = R"(
    struct Part { a: array<vec2f, 100>, b: mat2x2f }
    var<private> parts: array<Part, 10>;
    @group(0) @binding(0) var<storage, read_write> out: array<u32, 5000>;
    @compute @workgroup_size(1) fn main() {
      var words: array<u32, 1000>;
      words[out[0]] = 1;
      out[1] = words[out[2]] + u32(parts[out[3]].a[out[4]].x);
    })"},
                                {});
  ASSERT_TRUE(result.ok());
  std::vector<uint32_t> words(result.code.size() / sizeof(uint32_t));
  std::memcpy(words.data(), result.code.data(), result.code.size());
  EXPECT_EQ(CountPrivateBytes(words), 10U * (800 + 16) + 4000);
}

TEST(PrivateMemory, IsBlamedOnlyWhereItIsKnownToRunOut) {
  const DriverError failure("it failed");
  EXPECT_THAT([&] { BlamePrivateMemory(failure, {Kind::kNvidia}, 70'000); },
              testing::ThrowsMessage<Unsupported>(testing::HasSubstr("take 70000 bytes")));
  EXPECT_NO_THROW(BlamePrivateMemory(failure, {Kind::kNvidia}, 4000));
  EXPECT_NO_THROW(BlamePrivateMemory(failure, {Kind::kLavapipe}, 70'000));
}

}  // namespace
}  // namespace refract::runtime::vulkan
