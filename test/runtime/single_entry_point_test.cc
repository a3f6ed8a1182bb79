#include "runtime/vulkan/single_entry_point.h"

#include <gmock/gmock.h>

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "backend/spirv/tools.h"
#include "refract/compiler.h"
#include "runtime/device.h"

namespace refract::runtime::vulkan {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view kShaders = R"(
@group(0) @binding(0) var<storage, read_write> apples: u32;
@group(0) @binding(0) var<storage, read_write> pears: f32;
fn two() -> u32 { return 2; }
fn add_apples(i: u32) { let more = i + two(); apples += more; }
@compute @workgroup_size(3) fn first(@builtin(local_invocation_index) i: u32) { add_apples(i); }
@fragment fn first_too(@builtin(position) at: vec4f) { pears = at.x * f32(two()); }
)";

constexpr std::string_view kKernels = R"(
kernel void first(global int* apples, local int* basket, int n) { *apples = basket[n]; }
kernel void first_too(global float* pears, float x) { pears[get_global_id(0)] = x; }
)";

std::vector<uint32_t> WordsOf(const Source& source, VulkanVersion vulkan) {
  const Result result = Compile(source, {.vulkan = vulkan});
  EXPECT_TRUE(result.ok());
  std::vector<uint32_t> words(result.code.size() / sizeof(uint32_t));
  std::memcpy(words.data(), result.code.data(), result.code.size());
  return words;
}

TEST(SingleEntryPoint, IsValidAndLacksWhatOnlyTheOthersUse) {
  if (!spirv::MissingTools().empty()) GTEST_SKIP() << spirv::MissingTools();
  for (const Source& source :
       {Source{Language::kWgsl, "a.wgsl", kShaders}, Source{Language::kOpenCl, "a.cl", kKernels}}) {
    for (const VulkanVersion vulkan : {VulkanVersion::k1_1, VulkanVersion::k1_3}) {
      const std::vector<uint32_t> whole = WordsOf(source, vulkan);
      const auto text_of = [&](std::string_view name) {
        const std::vector<uint32_t> words = KeepOneEntryPoint(whole, name);
        const std::string_view code(reinterpret_cast<const char*>(words.data()),
                                    words.size() * sizeof(uint32_t));
        EXPECT_EQ(spirv::Validate(code, vulkan), "");
        return spirv::Disassemble(code);
      };
      EXPECT_THAT(text_of("first"),
                  AllOf(HasSubstr("\"first\""), HasSubstr("%apples ="),
                        Not(HasSubstr("\"first_too\"")), Not(HasSubstr("%pears ="))));
      EXPECT_THAT(text_of("first_too"),
                  AllOf(HasSubstr("\"first_too\""), HasSubstr("%pears ="),
                        Not(HasSubstr("\"first\"")), Not(HasSubstr("apples ="))));
    }
  }
}

TEST(SingleEntryPoint, RefusesAnUnknownNameAndDamagedCode) {
  std::vector<uint32_t> words = WordsOf({Language::kWgsl, "a.wgsl", kShaders}, VulkanVersion::k1_1);
  EXPECT_THROW(KeepOneEntryPoint(words, "firs"), DriverError);
  ASSERT_FALSE(words.empty());
  words.back() = UINT32_MAX;
  EXPECT_THROW(KeepOneEntryPoint(words, "first"), DriverError);
  EXPECT_THROW(KeepOneEntryPoint({}, "first"), DriverError);
}

}  // namespace
}  // namespace refract::runtime::vulkan
