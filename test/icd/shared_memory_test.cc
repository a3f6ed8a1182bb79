// The host and kernels see each other's writes to shared virtual memory. No kernel here follows an
// address, so these tests also run on the forwarding driver, where the host has a shadow.

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "application.h"

namespace refract::icd {
namespace {

using testing::Each;
using testing::ElementsAre;

class SharedMemory : public DriverTest {
 protected:
  void SetUp() override {
    if (Ask<cl_bitfield>(clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES) != 0) return;
    const char* quirks = std::getenv("QUIRKS");
    ASSERT_THAT(quirks != nullptr ? quirks : "", testing::Not(testing::HasSubstr("own_addresses")));
    GTEST_SKIP();
  }

  void TearDown() override {
    EXPECT_OK(clFinish(queue));
    for (void* start : allocations_) clSVMFree(context, start);
  }

  std::span<cl_int> Allocate(size_t count, cl_int value) {
    const std::span ints(static_cast<cl_int*>(clSVMAlloc(context, 0, count * sizeof value, 0)),
                         count);
    allocations_.push_back(ints.data());
    EXPECT_OK(clEnqueueSVMMemFill(queue, ints.data(), &value, sizeof value, ints.size_bytes(), 0,
                                  nullptr, nullptr));
    return ints;
  }

  void Map(std::span<cl_int> ints, cl_map_flags flags) {
    EXPECT_OK(clEnqueueSVMMap(queue, CL_TRUE, flags, ints.data(), ints.size_bytes(), 0, nullptr,
                              nullptr));
  }

  void Unmap(std::span<cl_int> ints) {
    EXPECT_OK(clEnqueueSVMUnmap(queue, ints.data(), 0, nullptr, nullptr));
  }

  Ints Look(std::span<cl_int> ints) {
    Map(ints, CL_MAP_READ);
    const Ints seen(ints.begin(), ints.end());
    Unmap(ints);
    return seen;
  }

  cl_int Copy(void* to, const void* from, size_t count) {
    return clEnqueueSVMMemcpy(queue, CL_TRUE, to, from, count * sizeof(cl_int), 0, nullptr,
                              nullptr);
  }

  cl_kernel Doubler() {
    return KernelOf(Build("kernel void k(global int* p) { p[get_global_id(0)] *= 2; }"));
  }

 private:
  std::vector<void*> allocations_;
};

TEST_F(SharedMemory, EachUnmapWritesBackOnlyItsOwnPart) {
  const std::span ints = Allocate(6, 1);
  const std::span first = ints.first(2), last = ints.last(2);
  Map(first, CL_MAP_WRITE);
  Map(last, CL_MAP_WRITE_INVALIDATE_REGION);
  first[0] += 2;
  last[0] = 4;
  last[1] = 5;
  Unmap(first);
  Unmap(last);
  cl_kernel kernel = Doubler();
  ASSERT_OK(clSetKernelArgSVMPointer(kernel, 0, ints.data()));
  ASSERT_OK(Launch(kernel, ints.size()));
  EXPECT_THAT(Look(ints), ElementsAre(6, 2, 2, 2, 8, 10));
}

TEST_F(SharedMemory, CopiesGoEveryWay) {
  const std::span first = Allocate(4, 0), second = Allocate(4, 9);
  Ints host = {1, 2, 3};
  ASSERT_OK(Copy(&first[1], host.data(), 3));
  ASSERT_OK(Copy(second.data(), &first[2], 2));
  ASSERT_OK(Copy(&second[3], second.data(), 1));
  ASSERT_OK(Copy(host.data(), &second[1], 3));
  EXPECT_THAT(host, ElementsAre(3, 9, 2));
  EXPECT_THAT(Look(first), ElementsAre(0, 1, 2, 3));
  EXPECT_EQ(Copy(&first[2], host.data(), 3), CL_INVALID_VALUE);
}

TEST_F(SharedMemory, ABufferOverItIsTheSameMemory) {
  // The buffer starts part of the way in, and its sub-buffer further still.
  constexpr size_t kStep = 64;
  const std::span ints = Allocate(3 * kStep, 1);
  const std::span rest = ints.subspan(kStep);
  cl_mem buffer =
      Keep(Make(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, rest.size_bytes(), rest.data()));
  const cl_buffer_region region = {kStep * sizeof(cl_int), sizeof(cl_int)};
  cl_mem part = Keep(Make(clCreateSubBuffer, buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region));
  EXPECT_EQ(Ask<size_t>(clGetMemObjectInfo, part, CL_MEM_OFFSET), region.origin);

  void* mapped = Make(clEnqueueMapBuffer, queue, part, CL_TRUE, CL_MAP_WRITE, 0, region.size, 0,
                      nullptr, nullptr);
  ASSERT_EQ(mapped, &rest[kStep]);
  rest[kStep] += 2;
  ASSERT_OK(clEnqueueUnmapMemObject(queue, part, mapped, 0, nullptr, nullptr));
  cl_kernel kernel = Doubler();
  SetArguments(kernel, buffer);
  ASSERT_OK(Launch(kernel, rest.size()));

  Ints expected(ints.size(), 2);
  std::fill_n(expected.begin(), kStep, 1);
  expected[2 * kStep] = 6;
  EXPECT_EQ(Look(ints), expected);
}

TEST_F(SharedMemory, LargeAllocationsAreSharedToTheirEnds) {
  for (const cl_int value : {1, 2, 3}) {
    const std::span ints = Allocate((size_t{5} << 18) + 1, value);
    EXPECT_THAT(Look(ints.last(2)), Each(value));
  }
}

}  // namespace
}  // namespace refract::icd
