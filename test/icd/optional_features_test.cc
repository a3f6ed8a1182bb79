// The optional parts of OpenCL 3.0 that the driver has.

#include <algorithm>
#include <array>
#include <cstdint>

#include "application.h"
#include "base/concat.h"

namespace refract::icd {
namespace {

using testing::ElementsAre;
using Triple = std::array<size_t, 3>;

constexpr Triple kZero = {0, 0, 0};

class Optional : public DriverTest {
 protected:
  cl_int LaunchGroups(cl_kernel kernel, Triple global, Triple local, Triple offset = kZero) {
    return clEnqueueNDRangeKernel(queue, kernel, 3, offset.data(), global.data(), local.data(), 0,
                                  nullptr, nullptr);
  }

  cl_mem NewImage(cl_image_format format, cl_image_desc shape, cl_mem_flags flags,
                  void* host = nullptr) {
    return Keep(Make(clCreateImage, context, flags, &format, &shape, host));
  }
};

TEST_F(Optional, WorkGroupsAtTheEdgesAreSmaller) {
  cl_kernel kernel = KernelOf(Build(R"(
    __attribute__((reqd_work_group_size(2, 3, 2)))
    kernel void k(global int* out) {
      local atomic_int count;
      if (get_local_linear_id() == 0) atomic_init(&count, 0);
      barrier(CLK_LOCAL_MEM_FENCE);
      atomic_fetch_add(&count, 1);
      barrier(CLK_LOCAL_MEM_FENCE);
      out += 25 * get_global_linear_id();
      *out++ = atomic_load(&count);
      for (int d = 0; d < 3; ++d) {
        *out++ = get_global_id(d), *out++ = get_global_offset(d), *out++ = get_global_size(d);
        *out++ = get_group_id(d), *out++ = get_num_groups(d), *out++ = get_local_id(d);
        *out++ = get_local_size(d), *out++ = get_enqueued_local_size(d);
      }
    })",
                                    "-cl-std=CL3.0"));
  const Triple global = {5, 4, 1}, local = {2, 3, 2}, offset = {10, 20, 30};
  Ints expected;
  for (size_t item = 0; item < global[0] * global[1]; ++item) {
    const Triple id = {item % global[0], item / global[0], 0};
    const size_t count = expected.size();
    expected.push_back(1);
    for (size_t d = 0; d < 3; ++d) {
      const size_t size = std::min(local[d], global[d] - id[d] / local[d] * local[d]);
      expected[count] *= static_cast<cl_int>(size);
      for (const size_t value :
           {id[d] + offset[d], offset[d], global[d], id[d] / local[d],
            (global[d] + local[d] - 1) / local[d], id[d] % local[d], size, local[d]}) {
        expected.push_back(static_cast<cl_int>(value));
      }
    }
  }
  cl_mem out = NewBuffer(Ints(expected.size()));
  SetArguments(kernel, out);
  ASSERT_OK(LaunchGroups(kernel, global, local, offset));
  EXPECT_EQ(Read(out), expected);
}

TEST_F(Optional, WorkGroupsMustBeUniformIfTheOptionsSaySo) {
  for (const char* options : {"", "-cl-std=CL3.0 -cl-uniform-work-group-size"}) {
    cl_kernel kernel = KernelOf(Build("kernel void k() {}", options));
    EXPECT_EQ(LaunchGroups(kernel, {3, 1, 1}, {2, 1, 1}), CL_INVALID_WORK_GROUP_SIZE);
  }
}

TEST_F(Optional, SubgroupsHaveTheSizesThatTheHostIsTold) {
  if (Ask<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_NUM_SUB_GROUPS) == 0) GTEST_SKIP();
  cl_kernel kernel = KernelOf(Build(R"(
    kernel void k(global int4* out) {
      out[get_global_linear_id()] = (int4)(get_max_sub_group_size(), get_num_sub_groups(),
                                           get_sub_group_size(), sub_group_reduce_add(1));
    })",
                                    "-cl-std=CL3.0"));
  for (const Triple local : {Triple{37, 1, 1}, Triple{3, 5, 3}}) {
    const auto ask = [&](cl_kernel_sub_group_info name) {
      return static_cast<cl_int>(
          Ask<size_t>(clGetKernelSubGroupInfo, kernel, device, name, sizeof local, local.data()));
    };
    const cl_int lanes = ask(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE);
    const cl_int count = ask(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE);
    const auto items = static_cast<cl_int>(local[0] * local[1] * local[2]);
    Ints expected;
    for (cl_int item = 0; item < items; ++item) {
      const cl_int size = std::min(lanes, items - item / lanes * lanes);
      expected.insert(expected.end(), {lanes, count, size, size});
    }
    cl_mem out = NewBuffer(Ints(expected.size()));
    SetArguments(kernel, out);
    ASSERT_OK(LaunchGroups(kernel, local, local));
    EXPECT_EQ(Read(out), expected);
  }
}

TEST_F(Optional, ASubgroupSizeThatNothingObservesIsIgnored) {
  cl_program program = Build(
      "__attribute__((intel_reqd_sub_group_size(2))) kernel void k(global int* out) { *out = 7; }");
  EXPECT_THAT(ResultsOf(program, 1), ElementsAre(7));
}

TEST_F(Optional, OutOfOrderCommandsPassOneThatIsBlockedButNotABarrier) {
  cl_command_queue any =
      Keep(Make(clCreateCommandQueue, context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
  cl_mem buffer = NewBuffer({0, 0});
  const auto fill = [&](size_t index, cl_int value, cl_event wait = nullptr) {
    cl_event done = nullptr;
    EXPECT_OK(clEnqueueFillBuffer(any, buffer, &value, sizeof value, index * sizeof value,
                                  sizeof value, wait ? 1 : 0, wait ? &wait : nullptr, &done));
    return Keep(done);
  };
  cl_event gate = Keep(Make(clCreateUserEvent, context));
  fill(0, 1, gate);
  cl_event marker = nullptr;
  ASSERT_OK(clEnqueueMarkerWithWaitList(any, 0, nullptr, &marker));
  cl_event passing = fill(1, 2);
  ASSERT_OK(clEnqueueBarrierWithWaitList(any, 0, nullptr, nullptr));
  fill(0, 3);

  ASSERT_OK(clWaitForEvents(1, &passing));
  EXPECT_THAT(Read(buffer), ElementsAre(0, 2));
  EXPECT_EQ(Ask<cl_int>(clGetEventInfo, Keep(marker), CL_EVENT_COMMAND_EXECUTION_STATUS),
            CL_QUEUED);
  ASSERT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_OK(clFinish(any));
  EXPECT_THAT(Read(buffer), ElementsAre(3, 2));
}

TEST_F(Optional, KernelsFollowTheHostsPointersInSharedMemory) {
  struct Node {
    Node* next;
    cl_int value;
  };
  auto* const first = static_cast<Node*>(clSVMAlloc(context, 0, 2 * sizeof(Node), 0));
  if (Ask<cl_bitfield>(clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES) == 0) {
    EXPECT_EQ(first, nullptr);
    EXPECT_EQ(clEnqueueSVMUnmap(queue, device, 0, nullptr, nullptr), CL_INVALID_OPERATION);
    return;
  }
  auto* const other = static_cast<Node*>(clSVMAlloc(context, 0, sizeof(Node), 0));
  auto* const ints = static_cast<cl_int*>(clSVMAlloc(context, 0, 3 * sizeof(cl_int), 0));
  ASSERT_OK(
      clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, first, 2 * sizeof(Node), 0, nullptr, nullptr));
  first[0] = {other, 1};
  first[1] = {nullptr, 100};
  ASSERT_OK(clEnqueueSVMUnmap(queue, first, 0, nullptr, nullptr));
  const Node middle = {&first[1], 10};
  ASSERT_OK(
      clEnqueueSVMMemcpy(queue, CL_FALSE, other, &middle, sizeof middle, 0, nullptr, nullptr));
  const cl_int five = 5;
  ASSERT_OK(
      clEnqueueSVMMemFill(queue, ints, &five, sizeof five, 3 * sizeof five, 0, nullptr, nullptr));

  cl_program program = Build(R"(
    typedef struct Node { global struct Node* next; int value; } Node;
    kernel void k(global Node* node, global int* out) {
      for (; node; node = node->next) *out += node->value;
    })",
                             "-cl-std=CL3.0");
  cl_kernel sum = KernelOf(program);
  ASSERT_OK(clSetKernelArgSVMPointer(sum, 0, first));
  ASSERT_OK(clSetKernelArgSVMPointer(sum, 1, ints));
  ASSERT_OK(Launch(sum, 1));
  // Without pointers in memory this program uses descriptors, until it is given an inner pointer.
  cl_kernel back = KernelOf(Build("kernel void k(global int* p) { *p = p[-1] + 1; }"));
  ASSERT_OK(clSetKernelArgSVMPointer(back, 0, ints + 1));
  ASSERT_OK(Launch(back, 1));
  Ints results(3);
  ASSERT_OK(clEnqueueSVMMemcpy(queue, CL_TRUE, results.data(), ints, 3 * sizeof five, 0, nullptr,
                               nullptr));
  EXPECT_THAT(results, ElementsAre(116, 117, 5));

  EXPECT_EQ(FailureOf(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 4 * sizeof five, ints),
            CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(clSetKernelArgSVMPointer(back, 0, &five), CL_INVALID_ARG_VALUE);
  std::array<void*, 2> nodes = {first, other};
  ASSERT_OK(
      clEnqueueSVMFree(queue, nodes.size(), nodes.data(), nullptr, nullptr, 0, nullptr, nullptr));
  ASSERT_OK(clFinish(queue));
  clSVMFree(context, ints);
  EXPECT_EQ(Launch(back, 1), CL_INVALID_KERNEL_ARGS);
}

TEST_F(Optional, A2dImageSharesItsBuffersMemory) {
  cl_mem source = NewBuffer(Counting(6));
  cl_mem target = NewBuffer(Ints(6, -1));
  const auto over = [&](cl_mem buffer) {
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 2, 2, 0, 0, 3 * sizeof(cl_int)};
    shape.buffer = buffer;
    return NewImage({CL_R, CL_SIGNED_INT32}, shape, 0);
  };
  cl_kernel kernel = KernelOf(Build(R"(
    kernel void k(read_only image2d_t from, write_only image2d_t to) {
      const int2 at = (int2)(get_global_id(0), 1);
      write_imagei(to, at, 10 * read_imagei(from, at));
    })"));
  cl_mem to = over(target);
  SetArguments(kernel, over(source), to);
  ASSERT_OK(Launch(kernel, 2));
  EXPECT_THAT(Read(target), ElementsAre(-1, -1, -1, 30, 40, -1));

  const cl_int seven = 7;
  ASSERT_OK(clEnqueueFillBuffer(queue, source, &seven, sizeof seven, 0, 6 * sizeof seven, 0,
                                nullptr, nullptr));
  ASSERT_OK(Launch(kernel, 1));
  ASSERT_OK(clEnqueueWriteImage(queue, to, CL_TRUE, Triple{1, 0, 0}.data(), Triple{1, 1, 1}.data(),
                                0, 0, &seven, 0, nullptr, nullptr));
  EXPECT_THAT(Read(target), ElementsAre(-1, 7, -1, 70, 40, -1));
}

TEST_F(Optional, A1dImageOverABufferMayStateItsPitch) {
  cl_image_desc shape = {CL_MEM_OBJECT_IMAGE1D_BUFFER, 3, 0, 0, 0, 4 * sizeof(cl_int)};
  shape.buffer = NewBuffer(Counting(4));
  Ints pixels(2);
  ASSERT_OK(clEnqueueReadImage(queue, NewImage({CL_R, CL_SIGNED_INT32}, shape, 0), CL_TRUE,
                               Triple{1, 0, 0}.data(), Triple{2, 1, 1}.data(), 0, 0, pixels.data(),
                               0, nullptr, nullptr));
  EXPECT_THAT(pixels, ElementsAre(1, 2));
}

TEST_F(Optional, FormatsThatTheDeviceLacksHaveTheirColors) {
  struct Case {
    cl_image_format format;
    uint32_t pixel;
    Ints read;         // The pixel's color, in 255ths.
    uint32_t written;  // The pixel for (1, 0.2, 0, 0.4).
    Ints read_back;
  };
  const Case cases[] = {
      {{CL_A, CL_UNORM_INT8}, 9, {0, 0, 0, 9}, 0x66, {0, 0, 0, 102}},
      {{CL_RA, CL_UNORM_INT8}, 0x0201, {1, 0, 0, 2}, 0x66ff, {255, 0, 0, 102}},
      {{CL_LUMINANCE, CL_UNORM_INT16}, 0x0303, {3, 3, 3, 255}, 0xffff, {255, 255, 255, 255}},
      {{CL_INTENSITY, CL_FLOAT},
       0x40000000,
       {510, 510, 510, 510},
       0x3f800000,
       {255, 255, 255, 255}},
      {{CL_ARGB, CL_UNORM_INT8}, 0x04030201, {2, 3, 4, 1}, 0x0033ff66, {255, 51, 0, 102}},
      {{CL_ABGR, CL_UNORM_INT8}, 0x04030201, {4, 3, 2, 1}, 0xff330066, {255, 51, 0, 102}},
      {{CL_RGB, CL_UNORM_SHORT_565}, 0x02bf, {0, 85, 255, 255}, 0xf9a0, {255, 53, 0, 255}},
      {{CL_RGBA, CL_UNORM_INT_101010_2}, 0xffd, {0, 0, 255, 85}, 0xffccd001, {255, 51, 0, 85}},
      {{CL_sBGRA, CL_UNORM_INT8}, 0x80ff0080, {255, 0, 55, 128}},
  };
  cl_program program = Build(R"(
    kernel void look(read_only image2d_t image, global int* out) {
      vstore4(convert_int4_rte(255 * read_imagef(image, (int2)0)), 0, out);
      out[4] = get_image_channel_order(image);
    }
    kernel void paint(write_only image2d_t image) {
      write_imagef(image, (int2)0, (float4)(1, 0.2f, 0, 0.4f));
    })");
  cl_kernel look = KernelOf(program, "look");
  cl_kernel paint = KernelOf(program, "paint");
  cl_mem out = NewBuffer(Ints(5));
  for (Case each : cases) {
    SCOPED_TRACE(Concat("order ", each.format.image_channel_order));
    const cl_mem_flags access = each.read_back.empty() ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE;
    cl_mem image = NewImage(each.format, {CL_MEM_OBJECT_IMAGE2D, 1, 1},
                            access | CL_MEM_COPY_HOST_PTR, &each.pixel);
    const auto expect_color = [&](Ints color) {
      color.push_back(static_cast<cl_int>(each.format.image_channel_order));
      SetArguments(look, image, out);
      ASSERT_OK(Launch(look, 1));
      EXPECT_EQ(Read(out), color);
    };
    expect_color(each.read);
    if (each.read_back.empty()) continue;
    SetArguments(paint, image);
    ASSERT_OK(Launch(paint, 1));
    expect_color(each.read_back);
    uint32_t pixel = 0;
    ASSERT_OK(clEnqueueReadImage(queue, image, CL_TRUE, kZero.data(), Triple{1, 1, 1}.data(), 0, 0,
                                 &pixel, 0, nullptr, nullptr));
    EXPECT_EQ(pixel, each.written);
  }
}

}  // namespace
}  // namespace refract::icd
