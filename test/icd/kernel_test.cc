// Kernels, their arguments and their launches.

#include <array>
#include <bit>
#include <thread>

#include "application.h"

namespace refract::icd {
namespace {

using testing::Each;
using testing::ElementsAre;
using Kernels = DriverTest;

constexpr const char* kAdd = "kernel void k(global int* a, int n) { a[get_global_id(0)] += n; }";

TEST_F(Kernels, TakeEveryKindOfArgument) {
  cl_kernel kernel = KernelOf(Build(R"(
      typedef struct { char c; int many[100]; } Large;
      kernel void k(global int* restrict out, constant int* table, global const int* absent, char c,
                    int3 v, Large large, local volatile int* shared) {
        local int own[8];
        size_t i = get_local_id(0);
        own[i] = shared[i] = table[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        out[i] = own[1 - i] + shared[1 - i] + (absent ? 1 : c) + v.z + large.many[98 + i];
      })"));
  struct {
    cl_char c;
    std::array<cl_int, 100> many;
  } large = {};
  large.many[98] = 10000;
  large.many[99] = 20000;
  cl_mem out = NewBuffer({0, 0});
  SetArguments(kernel, out, NewBuffer({1, 2}), cl_mem{}, cl_char{10}, cl_int3{{0, 0, 300}}, large);
  large = {};
  EXPECT_EQ(Launch(kernel, 2), CL_INVALID_KERNEL_ARGS);
  EXPECT_OK(clSetKernelArg(kernel, 6, size_t{1} << 30, nullptr));
  EXPECT_EQ(Launch(kernel, 2), CL_OUT_OF_RESOURCES);
  EXPECT_OK(clSetKernelArg(kernel, 6, 8, nullptr));
  EXPECT_GE(Ask<cl_ulong>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE), 40U);
  EXPECT_OK(Launch(kernel, 2));
  EXPECT_THAT(Read(out), ElementsAre(10314, 20312));

  const cl_long garbage = 12345;
  EXPECT_EQ(clSetKernelArg(kernel, 7, 8, &garbage), CL_INVALID_ARG_INDEX);
  EXPECT_EQ(clSetKernelArg(kernel, 0, 8, &garbage), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(clSetKernelArg(kernel, 0, 4, &garbage), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(clSetKernelArg(kernel, 3, 4, &garbage), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(clSetKernelArg(kernel, 3, 1, nullptr), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(clSetKernelArg(kernel, 6, 8, &garbage), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(clSetKernelArg(kernel, 6, 0, nullptr), CL_INVALID_ARG_SIZE);

  EXPECT_EQ(Ask<std::string>(clGetKernelArgInfo, kernel, 1, CL_KERNEL_ARG_NAME), "table");
  EXPECT_EQ(Ask<std::string>(clGetKernelArgInfo, kernel, 5, CL_KERNEL_ARG_TYPE_NAME), "Large");
  EXPECT_EQ(Ask<cl_int>(clGetKernelArgInfo, kernel, 6, CL_KERNEL_ARG_ADDRESS_QUALIFIER),
            CL_KERNEL_ARG_ADDRESS_LOCAL);
  EXPECT_EQ(Ask<cl_long>(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER),
            CL_KERNEL_ARG_TYPE_RESTRICT);
}

TEST_F(Kernels, AreClonedWithTheirArgumentsAndThenIndependent) {
  cl_kernel kernel = KernelOf(Build(kAdd));
  cl_mem buffer = NewBuffer({0});
  SetArguments(kernel, buffer);
  EXPECT_EQ(Launch(Keep(Make(clCloneKernel, kernel)), 1), CL_INVALID_KERNEL_ARGS);
  SetArguments(kernel, buffer, 1);
  cl_kernel clone = Keep(Make(clCloneKernel, kernel));
  SetArguments(kernel, buffer, 10);
  EXPECT_OK(Launch(clone, 1));
  EXPECT_OK(Launch(kernel, 1));
  EXPECT_THAT(Read(buffer), ElementsAre(11));

  cl_mem released = Make(clCreateBuffer, context, 0, 4, nullptr);
  SetArguments(kernel, released);
  EXPECT_OK(clReleaseMemObject(released));
  EXPECT_EQ(Launch(kernel, 1), CL_INVALID_KERNEL_ARGS);
}

TEST_F(Kernels, RunOverTheRangeThatIsAskedFor) {
  cl_program program = Build(R"(
      kernel void k(global int* out) {
        if (get_global_id(0) != 10 + 1042 - 1 || get_global_id(1) != 20 + 6 - 1) return;
        out[0] = get_work_dim();
        out[1] = get_local_size(0) * get_num_groups(0);
        out[2] = get_local_size(1) * get_num_groups(1);
      }
      __attribute__((reqd_work_group_size(2, 3, 1)))
      kernel void fixed(global int* out) { atomic_add(out, get_local_size(1)); })");
  cl_mem out = NewBuffer({0, 0, 0});
  using Pair = std::array<size_t, 2>;
  const auto launch = [&](const char* name, cl_uint dimensions, Pair global, const Pair* local) {
    cl_kernel kernel = KernelOf(program, name);
    SetArguments(kernel, out);
    return clEnqueueNDRangeKernel(queue, kernel, dimensions, Pair{10, 20}.data(), global.data(),
                                  local != nullptr ? local->data() : nullptr, 0, nullptr, nullptr);
  };
  const Pair square = {2, 2};
  EXPECT_OK(launch("k", 2, {1042, 6}, nullptr));
  EXPECT_OK(launch("fixed", 2, {4, 3}, nullptr));
  EXPECT_OK(launch("fixed", 2, {0, 3}, nullptr));
  EXPECT_THAT(Read(out), ElementsAre(2 + 12 * 3, 1042, 6));
  EXPECT_EQ(launch("fixed", 2, {4, 6}, &square), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(launch("k", 2, {3, 2}, &square), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(launch("k", 0, {2, 2}, &square), CL_INVALID_WORK_DIMENSION);
  EXPECT_EQ(launch("k", 1, {SIZE_MAX, 1}, nullptr), CL_INVALID_GLOBAL_WORK_SIZE);
}

TEST_F(Kernels, PrintAndKeepGlobalVariables) {
  cl_program program = Build(R"(
      int calls = 40;
      kernel void k(global int* out) { printf("%s %v2d\n", "call", (int2)(++calls, *out)); })",
                             "-cl-std=CL3.0");
  testing::internal::CaptureStdout();
  ResultsOf(program, 1);
  ResultsOf(program, 1);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "call 41,-1\ncall 42,-1\n");
}

TEST_F(Kernels, HaveTheSubnormalsAndRoundingsThatTheDeviceReportsForDoubles) {
  const auto config = Ask<cl_device_fp_config>(clGetDeviceInfo, device, CL_DEVICE_DOUBLE_FP_CONFIG);
  if (config == 0) GTEST_SKIP() << "the device has no doubles";
  constexpr cl_device_fp_config kWanted = CL_FP_DENORM | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF;
  EXPECT_EQ(config & kWanted, kWanted);
  cl_kernel kernel = KernelOf(Build(R"(
      kernel void k(global int* out, double x, long n) {
        out[0] = as_long(x * 2.5 + x);
        out[1] = (long)convert_double_rtp(n) - n;
        out[2] = (long)convert_double_rtz(n + 2) - n;
      })"));
  cl_mem out = NewBuffer({0, 0, 0});
  SetArguments(kernel, out, cl_double{0x2p-1074}, (cl_long{1} << 53) + 1);
  EXPECT_OK(Launch(kernel, 1));
  EXPECT_THAT(Read(out), ElementsAre(7, 1, 1));
}

// Whether the driver chose the device's instruction or library code, only one rounding may happen.
TEST_F(Kernels, RoundFmaOnce) {
  cl_kernel kernel = KernelOf(Build(R"(
      kernel void k(global int* out, float x) {
        out[0] = as_int(fma(x, x, -1.0f));
        out[1] = as_int(fma((float2)x, (float2)x, (float2)-0x1.004p0f).y);
      })"));
  cl_mem out = NewBuffer({0, 0});
  SetArguments(kernel, out, 0x1.0008p0F);
  EXPECT_OK(Launch(kernel, 1));
  // The square is 1 + 2^-12 + 2^-26, and a float would lose the last term.
  EXPECT_THAT(Read(out), ElementsAre(std::bit_cast<cl_int>(0x1p-12F + 0x1p-26F),
                                     std::bit_cast<cl_int>(0x1p-12F - 0x1p-10F + 0x1p-26F)));
}

TEST_F(Kernels, ReachPastTheLimitsOfDescriptors) {
  // lavapipe binds at most 128 MiB, and 65,535 work-groups along an axis.
  constexpr size_t kSize = size_t{129} << 20;
  if (IsOnMetal() || Ask<cl_ulong>(clGetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE) < kSize) {
    GTEST_SKIP() << "the device has no such limits, or no way past them";
  }
  cl_mem buffer = Keep(Make(clCreateBuffer, context, 0, kSize, nullptr));
  cl_kernel kernel = KernelOf(Build(R"(
      kernel void k(global int* a, int last) {
        if (get_global_id(0) == get_global_size(0) - 1) a[last] = get_group_id(0);
      })"));
  SetArguments(kernel, buffer, cl_int{kSize / 4 - 1});
  EXPECT_OK(Launch(kernel, 70001));  // A prime, so each group has one work-item.
  cl_int last = 0;
  EXPECT_OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, kSize - 4, 4, &last, 0, nullptr, nullptr));
  EXPECT_EQ(last, 70000);
}

TEST_F(Kernels, ThatTheDeviceFailsAreReportedByTheNextWait) {
  if (!IsOnMetal()) GTEST_SKIP() << "only metal-cpu traps an access out of bounds";
  cl_kernel kernel = KernelOf(Build(kAdd));
  SetArguments(kernel, NewBuffer({0}), 1);
  EXPECT_OK(Launch(kernel, 4096));
  EXPECT_EQ(clFinish(queue), CL_OUT_OF_RESOURCES);
  EXPECT_OK(clFinish(queue));
}

// Old versions of lavapipe leave a loop after 65,535 trips.
TEST_F(Kernels, WithALongLoopAreRightOrFail) {
  cl_kernel kernel = KernelOf(Build(R"(kernel void k(global int* a) {
    int bits = 0;
    for (int i = 0; i < *a; ++i) bits += popcount(i);
    *a = bits;
  })"));
  cl_mem buffer = NewBuffer({1 << 17});
  SetArguments(kernel, buffer);
  ASSERT_OK(Launch(kernel, 1));
  cl_int bits = 0;
  const cl_int status =
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof bits, &bits, 0, nullptr, nullptr);
  EXPECT_TRUE(status == CL_SUCCESS ? bits == 17 << 16 : status == CL_OUT_OF_RESOURCES)
      << "status " << status << ", value " << bits;

  cl_mem few = NewBuffer({8});
  SetArguments(kernel, few);
  ASSERT_OK(Launch(kernel, 1));
  EXPECT_THAT(Read(few), Each(12));
}

TEST_F(Kernels, RunFromManyThreadsAtOnce) {
  constexpr int kThreads = 4;
  constexpr int kLaunches = 20;
  cl_program program = Build(kAdd);
  cl_mem shared = NewBuffer(Ints(64, 0));
  const auto work = [&] {
    cl_command_queue own = Make(clCreateCommandQueue, context, device, 0);
    for (int launch = 0; launch < kLaunches; ++launch) {
      cl_kernel kernel = Make(clCreateKernel, program, "k");
      SetArguments(kernel, shared, 1);
      cl_event event = nullptr;
      const size_t items = 64;
      EXPECT_OK(
          clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, &event));
      EXPECT_OK(clReleaseKernel(kernel));
      EXPECT_OK(clEnqueueMarkerWithWaitList(own, 1, &event, nullptr));
      EXPECT_OK(clReleaseEvent(event));
      EXPECT_OK(launch % 5 == 0 ? clFinish(own) : clFlush(own));
    }
    EXPECT_OK(clReleaseCommandQueue(own));
  };
  std::vector<std::jthread> threads(kThreads);
  for (std::jthread& thread : threads) thread = std::jthread(work);
  threads.clear();
  EXPECT_THAT(Read(shared), Each(kThreads * kLaunches));
}

}  // namespace
}  // namespace refract::icd
