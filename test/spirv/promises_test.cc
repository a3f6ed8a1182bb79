// What SPIR-V output tells the driver about a kernel, at each level of optimization.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "refract/compiler.h"

namespace refract {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string Assembly(std::string_view text, const char* level,
                     VulkanVersion vulkan = VulkanVersion::k1_2) {
  Options options = {.target = Target::kSpirvAssembly,
                     .validate = true,
                     .opencl_options = {level},
                     .pointers = PointerMode::kAddresses};
  options.vulkan = vulkan;
  // A Program must remember the level among the options that it was parsed with.
  const Program program({Language::kOpenCl, "test.cl", text}, options);
  options.opencl_options.clear();
  const Result result = program.Compile(options);
  EXPECT_TRUE(result.ok()) << text;
  return result.code;
}

TEST(Promises, OnlyO2RulesOutSignedOverflow) {
  constexpr std::string_view kSigned = "kernel void k(global int* a) { a[0] = a[1] * a[2]; }";
  constexpr std::string_view kUnsigned = "kernel void k(global uint* a) { a[0] = a[1] * a[2]; }";
  EXPECT_THAT(Assembly(kSigned, "-O2"), HasSubstr("NoSignedWrap"));
  EXPECT_THAT(Assembly(kSigned, "-O1"), Not(HasSubstr("NoSignedWrap")));
  EXPECT_THAT(Assembly(kSigned, "-O2", VulkanVersion::k1_1), Not(HasSubstr("NoSignedWrap")));
  EXPECT_THAT(Assembly(kUnsigned, "-O2"), Not(HasSubstr("NoSignedWrap")));
}

TEST(Promises, RestrictCountsIfEveryBufferHasIt) {
  constexpr std::string_view kAll =
      "kernel void k(global int* restrict a, global int* restrict b) { *a = *b; }";
  constexpr std::string_view kSome =
      "kernel void k(global int* restrict a, global int* b, global int* c) { *c = *a + *b; }";
  EXPECT_THAT(Assembly(kAll, "-O2"), HasSubstr("NonWritable"));
  EXPECT_THAT(Assembly(kAll, "-O1"), Not(HasSubstr("NonWritable")));
  EXPECT_THAT(Assembly(kSome, "-O2"), Not(HasSubstr("NonWritable")));
}

TEST(Promises, AnUnrollCountIsKept) {
  constexpr std::string_view kLoop = R"(kernel void k(global int* a) {
    #pragma unroll 4
    for (int i = 0; i < 64; ++i) a[i] = i;
  })";
  EXPECT_THAT(Assembly(kLoop, "-O2"), HasSubstr("Unroll|PartialCount 4"));
  EXPECT_THAT(Assembly(kLoop, "-O1", VulkanVersion::k1_1), HasSubstr(" Unroll\n"));
}

TEST(Promises, OptDisableOverrulesTheOptions) {
  const Source source = {Language::kOpenCl, "test.cl", "kernel void k(global int* a) { ++*a; }"};
  Options options = {.target = Target::kSpirvAssembly};
  options.optimization = Optimization::kFull;
  EXPECT_THAT(Compile(source, options).code, HasSubstr("NoSignedWrap"));
  options.opencl_options = {"-cl-opt-disable"};
  const Result result = Compile(source, options);
  EXPECT_TRUE(result.ok());
  EXPECT_THAT(result.code, Not(HasSubstr("NoSignedWrap")));
}

}  // namespace
}  // namespace refract
