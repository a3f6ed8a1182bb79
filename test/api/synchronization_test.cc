// Fences and atomics in the text targets, where no driver at hand would show a fault.
#include <gmock/gmock.h>

#include <string>

#include "api/samples.h"

namespace refract {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(MetalFences, RaiseTheVersionUnlessEveryWorkItemReachesThem) {
  const auto compile = [](const std::string& body, uint32_t version) {
    return Compile({Language::kOpenCl, "k.cl", "kernel void k(global int* x) {\n" + body + "\n}"},
                   {.target = Target::kMsl, .validate = true, .msl_version = version});
  };
  const std::string fence = "mem_fence(CLK_GLOBAL_MEM_FENCE);";
  const Result everywhere = compile(fence, 230);
  EXPECT_EQ(Messages(everywhere), "");
  EXPECT_THAT(everywhere.code, HasSubstr("simdgroup_barrier"));
  for (const std::string before : {"if (*x)\n", "if (*x) return;\n", "while (--*x)\n"}) {
    const Result divergent = compile(before + fence, 230);
    EXPECT_THAT(Messages(divergent), StartsWith("k.cl:3:1: warning: the output needs MSL 3.2"));
    EXPECT_EQ(divergent.code, compile(before + fence, 320).code);
    EXPECT_THAT(divergent.code, HasSubstr("atomic_thread_fence"));
  }
}

// Atomics do nothing in a helper thread, so a retry there would never succeed.
TEST(MetalAtomics, AreNotRetriedInHelperThreads) {
  const auto code = [](const std::string& stage) {
    const std::string text = "@group(0) @binding(0) var<storage, read_write> a: atomic<u32>;" +
                             stage + " fn f() { atomicCompareExchangeWeak(&a, 1, 2); }";
    return Compile({Language::kWgsl, "a.wgsl", text}, {.target = Target::kMsl}).code;
  };
  EXPECT_THAT(code("@fragment"), HasSubstr("if (simd_is_helper_thread())"));
  EXPECT_THAT(code("@compute @workgroup_size(1)"), Not(HasSubstr("helper")));
}

TEST(OpenClFences, OrderImagesOnlyIfOneIsReadAndWritten) {
  const auto compile = [](const std::string& access) {
    const std::string text = "kernel void k(" + access + R"( image2d_t image) {
      atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
      work_group_barrier(CLK_IMAGE_MEM_FENCE);
    })";
    return Compile(
               {Language::kOpenCl, "k.cl", text},
               {.target = Target::kOpenCl, .validate = true, .opencl_options = {"-cl-std=CL3.0"}})
        .code;
  };
  EXPECT_THAT(compile("read_write"), HasSubstr("atomic_work_item_fence(CLK_IMAGE_MEM_FENCE"));
  EXPECT_THAT(compile("read_write"), Not(HasSubstr("memory_scope_work_item")));
  EXPECT_THAT(compile("read_write"), HasSubstr("barrier(CLK_IMAGE_MEM_FENCE)"));
  EXPECT_THAT(compile("read_only"), HasSubstr("barrier(CLK_GLOBAL_MEM_FENCE)"));
}

}  // namespace
}  // namespace refract
