// Pointers behave as they do on a vendor's driver: they last, and they order overlapping ranges.

#include <cstddef>

#include "application.h"

namespace refract::icd {
namespace {

using testing::ElementsAre;

class Pointers : public DriverTest {
 protected:
  cl_mem PartOf(cl_mem buffer, size_t origin, size_t size) {
    const cl_buffer_region region = {origin, size};
    return Keep(Make(clCreateSubBuffer, buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region));
  }

  template <typename... Values>
  void Run(cl_program program, const char* name, const Values&... values) {
    cl_kernel kernel = KernelOf(program, name);
    SetArguments(kernel, values...);
    EXPECT_OK(Launch(kernel, 1));
  }
};

TEST_F(Pointers, OrderTwoRangesOfOneBuffer) {
  cl_program program = Build(R"(
      kernel void move(global int* to, global int* from, int count) {
        if (to < from) for (int i = 0; i < count; ++i) to[i] = from[i];
        else for (int i = count; i-- > 0;) to[i] = from[i];
      })");
  const size_t step = Ask<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
  const int shift = static_cast<int>(step / sizeof(cl_int));
  for (const bool upwards : {false, true}) {
    cl_mem buffer = NewBuffer(Counting(size_t{3} * shift));
    cl_mem low = PartOf(buffer, 0, 2 * step);
    cl_mem high = PartOf(buffer, step, 2 * step);
    Run(program, "move", upwards ? high : low, upwards ? low : high, 2 * shift);

    Ints expected = Counting(size_t{3} * shift);
    for (int i = 0; i < 2 * shift; ++i) expected[upwards ? i + shift : i] = upwards ? i : i + shift;
    EXPECT_EQ(Read(buffer), expected);
  }
}

TEST_F(Pointers, LastFromOneProgramToAnother) {
  cl_program keeper = Build(R"(
      constant int kTable[] = {10, 20, 30};
      int counter = 5;
      kernel void keep(global ulong* kept, global int* values) {
        kept[0] = (ulong)(values + 1);
        kept[1] = (ulong)&counter;
        kept[2] = (ulong)(kTable + 2);
      }
      kernel void count(global int* out) { *out = counter; })",
                            "-cl-std=CL3.0");
  cl_program follower = Build(R"(
      kernel void follow(global ulong* kept) {
        *(global int*)kept[0] += ++*(global int*)kept[1] + *(constant int*)kept[2];
      })");
  cl_mem kept = NewBuffer(Ints(6, 0));
  cl_mem values = NewBuffer({100, 200});
  Run(keeper, "keep", kept, values);
  Run(follower, "follow", kept);
  Run(keeper, "count", values);
  EXPECT_THAT(Read(values), ElementsAre(6, 236));
}

TEST_F(Pointers, LastInAProgramVariable) {
  cl_program program = Build(R"(
      global int* previous;
      kernel void k(global int* next) {
        if (previous) *next += *previous;
        previous = next;
      })",
                             "-cl-std=CL3.0");
  cl_mem second = NewBuffer({20});
  Run(program, "k", NewBuffer({3}));
  Run(program, "k", second);
  EXPECT_THAT(Read(second), ElementsAre(23));
}

TEST_F(Pointers, ReachALargeBufferBesideProgramVariables) {
  // lavapipe binds at most 128 MiB, so the second launch runs a second build of the program.
  constexpr size_t kSize = size_t{129} << 20;
  if (IsOnMetal() || Ask<cl_ulong>(clGetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE) < kSize) {
    GTEST_SKIP() << "the device has no such limit, or no way past it";
  }
  cl_program program = Build(R"(
      int calls = 40;
      global int* counter = &calls;
      kernel void k(global int* out) { *out = ++*counter; })",
                             "-cl-std=CL3.0");
  cl_mem small = NewBuffer({0});
  Run(program, "k", small);
  Run(program, "k", Keep(Make(clCreateBuffer, context, 0, kSize, nullptr)));
  Run(program, "k", small);
  EXPECT_THAT(Read(small), ElementsAre(43));
}

}  // namespace
}  // namespace refract::icd
