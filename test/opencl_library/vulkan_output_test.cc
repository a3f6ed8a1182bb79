// What a kernel's SPIR-V asks of a device, where running it on one device would not show.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "refract/compiler.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

Result Assemble(std::string_view kernel, Options options = {}) {
  options.target = Target::kSpirvAssembly;
  options.validate = true;
  Result result = Compile({Language::kOpenCl, "kernel.cl", kernel}, options);
  EXPECT_TRUE(result.ok()) << Format(result.diagnostics.front());
  return result;
}

Options With(Feature feature) {
  Options options;
  options.features.Add(feature);
  return options;
}

TEST(VulkanKernels, KeepSubnormalsOnlyWhereTheDeviceCan) {
  constexpr std::string_view kKernel = "kernel void k(global double* x) { *x *= *x; }";
  EXPECT_THAT(Assemble(kKernel).code, Not(HasSubstr("DenormPreserve")));
  EXPECT_THAT(Assemble(kKernel, With(Feature::kSubnormals)).code, HasSubstr("DenormPreserve 64"));
}

TEST(VulkanKernels, DoFmaInSoftwareOnlyWhereTheyMust) {
  constexpr std::string_view kFma = "kernel void k(global float8* x) { *x = fma(*x, *x, *x); }";
  constexpr std::string_view kMad =
      "kernel void k(global float* x) { *x = mad(*x, *x, *x * *x + 1); }";
  const auto is_instruction = AllOf(HasSubstr(" Fma "), Not(HasSubstr("OpFunctionCall")));
  EXPECT_THAT(Assemble(kFma).code, HasSubstr("OpFunctionCall"));
  EXPECT_THAT(Assemble(kFma, With(Feature::kFusedFma)).code, is_instruction);
  EXPECT_THAT(Assemble(kMad).code, is_instruction);
}

TEST(VulkanKernels, ScaleOnlyDivisorsThatMayBeOutOfRange) {
  const auto is_scaled = HasSubstr("OpSelect");
  EXPECT_THAT(Assemble("kernel void k(global float4* x) { x[0] /= x[1]; }").code, is_scaled);
  EXPECT_THAT(Assemble("kernel void k(global float4* x) { *x /= 3; }").code, Not(is_scaled));
  EXPECT_THAT(Assemble("kernel void k(global float* x) { *x = native_divide(x[0], x[1]); }").code,
              Not(is_scaled));
}

TEST(VulkanKernels, MakeAddressedMemoryCoherentOnlyIfItIsShared) {
  const Options by_address = {.pointers = PointerMode::kAddresses};
  const auto is_coherent = ContainsRegex("OpMemberDecorate .* 0 Coherent");
  EXPECT_THAT(Assemble("kernel void k(global int* p) { ++*p; }", by_address).code,
              Not(is_coherent));
  EXPECT_THAT(Assemble("kernel void k(volatile global int* p) { ++*p; }", by_address).code,
              is_coherent);
  EXPECT_THAT(Assemble("kernel void k(global int* p) { ++*p; mem_fence(CLK_GLOBAL_MEM_FENCE); }",
                       by_address)
                  .code,
              is_coherent);
}

TEST(VulkanKernels, AskLastForTheFormatsOfImagesThatHaveBorders) {
  const Result result = Assemble(R"(
    kernel void k(image2d_t a, image2d_t b, global float4* out) {
      const int2 at = get_global_id(0);
      *out = read_imagef(a, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, at) +
             read_imagef(b, CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST, at);
    })");
  const auto kind = [](HiddenArgument::Kind wanted) {
    return Field(&HiddenArgument::kind, wanted);
  };
  const auto at = [](uint32_t offset) {
    return Field(&HiddenArgument::slot, Field(&Slot::offset, offset));
  };
  EXPECT_THAT(result.reflection.entry_points.at(0).hidden_arguments,
              ElementsAre(kind(HiddenArgument::Kind::kWorkgroupSize),
                          AllOf(kind(HiddenArgument::Kind::kGlobalOffset), at(0)),
                          AllOf(kind(HiddenArgument::Kind::kImageFormat),
                                Field(&HiddenArgument::resource, 1), at(16))));
}

}  // namespace
}  // namespace refract
