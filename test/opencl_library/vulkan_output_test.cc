// What a kernel's SPIR-V asks of a device, where running it on one device would not show.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "base/concat.h"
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
  const auto is_emulated = AllOf(HasSubstr("OpFunctionCall"), Not(HasSubstr("DenormPreserve")));
  EXPECT_THAT(Assemble(kKernel).code, is_emulated);
  Options options = With(Feature::kSubnormals);
  EXPECT_THAT(Assemble(kKernel, options).code,
              AllOf(HasSubstr("DenormPreserve 16"), HasSubstr("DenormPreserve 64"),
                    Not(HasSubstr("DenormPreserve 32")), Not(HasSubstr("OpFunctionCall"))));
  options.opencl_options = {"-cl-finite-math-only"};
  EXPECT_THAT(Assemble(kKernel, options).code,
              AllOf(HasSubstr("DenormPreserve 64"), HasSubstr("RoundingModeRTE 64")));
  options.vulkan = VulkanVersion::k1_1;
  EXPECT_THAT(Assemble(kKernel, options).code, is_emulated);
  EXPECT_THAT(Assemble(kKernel, {.opencl_options = {"-cl-denorms-are-zero"}}).code,
              Not(HasSubstr("OpFunctionCall")));
}

TEST(VulkanKernels, RoundToNearestWhereTheDeviceCan) {
  constexpr std::string_view kKernel = "kernel void k(global double* x) { *x = (float)*x; }";
  EXPECT_THAT(Assemble(kKernel).code,
              AllOf(HasSubstr("RoundingModeRTE 32"), HasSubstr("RoundingModeRTE 64")));
  Options options;
  options.features.Remove(Feature::kRoundToNearest);
  EXPECT_THAT(Assemble(kKernel, options).code, Not(HasSubstr("RoundingModeRTE")));
}

TEST(VulkanKernels, DivideDoublesWithTheInstructionOnlyWhereItIsExact) {
  constexpr std::string_view kKernel =
      "kernel void k(global double* x) { *x = atan(x[0] / x[1]) + sqrt(x[2]) + rsqrt(x[3]); }";
  const auto has_instruction =
      ContainsRegex("OpFDiv %double|OpExtInst %double %[0-9]+ (Inverse)?Sqrt");
  using Kind = TargetDriver::Kind;
  for (const Kind kind : {Kind::kAny, Kind::kOther, Kind::kAmdMesa, Kind::kIntel}) {
    EXPECT_THAT(Assemble(kKernel, {.driver = {kind}}).code, Not(has_instruction));
  }
  EXPECT_THAT(Assemble(kKernel, {.driver = {Kind::kNvidia}}).code, has_instruction);

  // A program that was parsed for one driver is still right for another.
  const Program program({Language::kOpenCl, "kernel.cl", kKernel}, {.driver = {Kind::kNvidia}});
  const Result for_amd =
      program.Compile({.target = Target::kSpirvAssembly, .driver = {Kind::kAmd}});
  EXPECT_THAT(for_amd.code, AllOf(HasSubstr("OpFMul %double"), Not(has_instruction)));
}

// SPIR-V numbers the device's scope 1, the workgroup's 2 and the subgroup's 3.
TEST(VulkanKernels, GiveBarriersTheirScopes) {
  const auto code_of = [](std::string_view call) {
    const std::string kernel = Concat("kernel void k() { ", call, "; }");
    return Assemble(kernel, {.opencl_options = {"-cl-std=CL3.0"}}).code;
  };
  EXPECT_THAT(code_of("work_group_barrier(CLK_GLOBAL_MEM_FENCE)"),
              HasSubstr("OpControlBarrier %uint_2 %uint_2 "));
  EXPECT_THAT(code_of("work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device)"),
              HasSubstr("OpControlBarrier %uint_2 %uint_1 "));
  EXPECT_THAT(code_of("sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group)"),
              HasSubstr("OpControlBarrier %uint_3 %uint_2 "));
}

TEST(VulkanKernels, ReadAndWriteInEachSequentialAtomic) {
  const Options options = {.opencl_options = {"-cl-std=CL3.0"}};
  EXPECT_THAT(
      Assemble("kernel void k(global atomic_int* p) { atomic_store(p, atomic_load(p + 1)); }",
               options)
          .code,
      AllOf(HasSubstr("OpAtomicOr"), HasSubstr("OpAtomicExchange"), HasSubstr("OpMemoryBarrier")));
}

TEST(VulkanKernels, ReflectARequiredSubgroupSize) {
  const Result result =
      Assemble("__attribute__((intel_reqd_sub_group_size(16))) kernel void k() {}");
  EXPECT_EQ(result.reflection.entry_points.at(0).subgroup_size, 16U);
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
