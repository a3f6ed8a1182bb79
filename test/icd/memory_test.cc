// Buffers and images: their contents after each kind of command, and the calls that are refused.

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "application.h"

namespace refract::icd {
namespace {

using testing::ElementsAre;
using Triple = std::array<size_t, 3>;
using Buffers = DriverTest;

constexpr size_t kInt = sizeof(cl_int);
constexpr Triple kZero = {0, 0, 0};

TEST_F(Buffers, AreWrittenCopiedAndFilledAtAnyByte) {
  cl_mem buffer = NewBuffer(Ints(4, 0));
  const cl_short pattern = 0x2211;
  EXPECT_OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 1, 3, "abc", 0, nullptr, nullptr));
  EXPECT_OK(clEnqueueCopyBuffer(queue, buffer, buffer, 1, 6, 3, 0, nullptr, nullptr));
  EXPECT_OK(clEnqueueFillBuffer(queue, buffer, &pattern, 2, 10, 4, 0, nullptr, nullptr));
  EXPECT_OK(clEnqueueCopyBuffer(queue, buffer, buffer, 16, 0, 0, 0, nullptr, nullptr));
  EXPECT_THAT(Read(buffer), ElementsAre(0x63626100, 0x62610000, 0x22110063, 0x2211));
}

// On a GPU, a write takes one of several routes by its size and alignment. If its queue does not
// profile, it also ends before the device has run it.
TEST_F(Buffers, TakeWritesOfEverySizeInOrder) {
  cl_command_queue plain = Keep(Make(clCreateCommandQueue, context, device, 0));
  Ints expected(1 << 20);
  cl_mem buffer = NewBuffer(expected);
  unsigned char value = 0;
  for (const size_t size : {(3 << 20) + 4, 70'000, 4100, 4096, 6, 4}) {
    for (const size_t offset : {1, 4}) {
      std::vector<unsigned char> bytes(size, ++value);
      EXPECT_OK(
          clEnqueueWriteBuffer(plain, buffer, CL_TRUE, offset, size, bytes.data(), 0, {}, {}));
      std::memset(std::as_writable_bytes(std::span(expected)).data() + offset, value, size);
      std::memset(bytes.data(), 0, size);
    }
  }
  EXPECT_TRUE(Read(buffer) == expected);
}

TEST_F(Buffers, MoveRectangles) {
  // The buffer is 2 slices of 3 rows of 4 ints. The region is 2 by 2 by 2 of them.
  cl_mem buffer = NewBuffer(Counting(24));
  const Triple origin = {kInt, 1, 0};
  const Triple region = {2 * kInt, 2, 2};
  Ints corner(8);
  EXPECT_OK(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, origin.data(), kZero.data(),
                                    region.data(), 16, 48, 0, 0, corner.data(), 0, nullptr,
                                    nullptr));
  EXPECT_THAT(corner, ElementsAre(5, 6, 9, 10, 17, 18, 21, 22));

  cl_mem other = NewBuffer(Ints(12, -1));
  EXPECT_OK(clEnqueueWriteBufferRect(queue, other, CL_FALSE, kZero.data(), kZero.data(),
                                     region.data(), 12, 0, 0, 0, corner.data(), 0, nullptr,
                                     nullptr));
  const auto copy_column = [&](Triple to) {
    const Triple column = {kInt, 3, 1};
    return clEnqueueCopyBufferRect(queue, other, other, kZero.data(), to.data(), column.data(), 12,
                                   0, 12, 0, 0, nullptr, nullptr);
  };
  EXPECT_OK(copy_column({2 * kInt, 0, 0}));  // Its rows lie between the source's.
  EXPECT_EQ(copy_column({1, 1, 0}), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(copy_column({0, SIZE_MAX / 12 + 1, 0}), CL_INVALID_VALUE);
  EXPECT_THAT(Read(other), ElementsAre(5, 6, 5, 9, 10, 9, 17, 18, 17, 21, 22, -1));
}

TEST_F(Buffers, ShowMapsInTheHostsOwnMemory) {
  Ints host = Counting(4);
  cl_mem buffer = Keep(Make(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 16, host.data()));
  const cl_int seven = 7;
  EXPECT_OK(clEnqueueFillBuffer(queue, buffer, &seven, kInt, 8, 8, 0, nullptr, nullptr));
  void* mapped = Make(clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 4, 8,
                      0, nullptr, nullptr);
  EXPECT_EQ(mapped, &host[1]);
  EXPECT_EQ(host[2], 7);
  EXPECT_EQ(Ask<cl_uint>(clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 1U);
  host[1] = 42;
  EXPECT_OK(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, nullptr, nullptr));
  EXPECT_EQ(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, nullptr, nullptr), CL_INVALID_VALUE);
  EXPECT_THAT(Read(buffer), ElementsAre(0, 42, 7, 7));
}

TEST_F(Buffers, AreAlignedHostMemoryItselfIfMemoryIsUnified) {
  if (Ask<cl_bool>(clGetDeviceInfo, device, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_FALSE) {
    GTEST_SKIP() << "the device has memory of its own";
  }
  // It neither starts nor ends on a page.
  alignas(4096) static std::array<cl_int, 2048> memory;
  const size_t first = Ask<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 32;
  const std::span host = std::span(memory).subspan(first, 1500);
  cl_mem buffer =
      Keep(Make(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, host.size_bytes(), host.data()));
  memory.fill(3);
  cl_kernel kernel = KernelOf(Build("kernel void k(global int* a) { a[get_global_id(0)] *= 2; }"));
  SetArguments(kernel, buffer);
  EXPECT_OK(Launch(kernel, host.size()));
  EXPECT_OK(clFinish(queue));
  EXPECT_THAT(Ints(host.begin(), host.end()), testing::Each(6));
  EXPECT_EQ(std::ranges::count(memory, 3), 2048 - 1500);
  EXPECT_THAT(Read(buffer), testing::Each(6));
}

TEST_F(Buffers, ShareMemoryWithSubBuffersWhichKeepThemAlive) {
  const size_t origin = Ask<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
  const auto first = static_cast<cl_int>(origin / kInt);
  Ints values = Counting(first + 4);
  cl_mem parent = Make(clCreateBuffer, context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                       origin + 16, values.data());
  const auto refusal = [&](cl_mem_flags flags, cl_buffer_region region) {
    return FailureOf(clCreateSubBuffer, parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region);
  };
  EXPECT_EQ(refusal(0, {4, 4}), CL_MISALIGNED_SUB_BUFFER_OFFSET);
  EXPECT_EQ(refusal(0, {origin, 17}), CL_INVALID_VALUE);
  EXPECT_EQ(refusal(0, {origin, 0}), CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(refusal(CL_MEM_READ_WRITE, {0, 4}), CL_INVALID_VALUE);

  const cl_buffer_region region = {origin, 8};
  cl_mem part = Make(clCreateSubBuffer, parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  EXPECT_EQ(Ask<cl_mem_flags>(clGetMemObjectInfo, part, CL_MEM_FLAGS),
            CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR);
  EXPECT_EQ(clEnqueueCopyBuffer(queue, part, parent, 0, origin + 4, 8, 0, nullptr, nullptr),
            CL_MEM_COPY_OVERLAP);
  void* mapped = Make(clEnqueueMapBuffer, queue, part, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 4,
                      4, 0, nullptr, nullptr);
  *static_cast<cl_int*>(mapped) = values[first + 1] = -1;
  EXPECT_OK(clEnqueueUnmapMemObject(queue, part, mapped, 0, nullptr, nullptr));
  EXPECT_EQ(Read(parent), values);

  std::vector<cl_mem> destroyed;
  for (cl_mem buffer : {parent, part}) {
    const auto note = [](cl_mem gone, void* list) {
      static_cast<std::vector<cl_mem>*>(list)->push_back(gone);
    };
    EXPECT_OK(clSetMemObjectDestructorCallback(buffer, note, &destroyed));
  }
  EXPECT_OK(clReleaseMemObject(parent));
  EXPECT_THAT(Read(part), ElementsAre(first, -1));
  EXPECT_OK(clReleaseMemObject(part));
  EXPECT_THAT(destroyed, ElementsAre(part, parent));
  EXPECT_EQ(clReleaseMemObject(part), CL_INVALID_MEM_OBJECT);
}

TEST_F(Buffers, RefuseBadCalls) {
  cl_int word = 0;
  const auto creation = [&](cl_mem_flags flags, size_t size, void* host) {
    return FailureOf(clCreateBuffer, context, flags, size, host);
  };
  EXPECT_EQ(creation(0, 0, nullptr), CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(creation(0, SIZE_MAX, nullptr), CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(creation(0, 4, &word), CL_INVALID_HOST_PTR);
  EXPECT_EQ(creation(CL_MEM_COPY_HOST_PTR, 4, nullptr), CL_INVALID_HOST_PTR);
  EXPECT_EQ(creation(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(creation(CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, 4, &word), CL_INVALID_VALUE);

  cl_mem buffer = NewBuffer({1, 2});
  const auto read = [&](cl_mem from, size_t offset, void* to) {
    return clEnqueueReadBuffer(queue, from, CL_TRUE, offset, 4, to, 0, nullptr, nullptr);
  };
  Application other;
  EXPECT_EQ(read(buffer, 5, &word), CL_INVALID_VALUE);
  EXPECT_EQ(read(buffer, SIZE_MAX - 1, &word), CL_INVALID_VALUE);
  EXPECT_EQ(read(buffer, 0, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(read(nullptr, 0, &word), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(read(reinterpret_cast<cl_mem>(queue), 0, &word), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(read(reinterpret_cast<cl_mem>(12345), 0, &word), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(read(other.NewBuffer({1}), 0, &word), CL_INVALID_CONTEXT);
  EXPECT_EQ(read(NewBuffer({1}, CL_MEM_HOST_WRITE_ONLY), 0, &word), CL_INVALID_OPERATION);
  EXPECT_EQ(clEnqueueFillBuffer(queue, buffer, &word, 3, 0, 6, 0, nullptr, nullptr),
            CL_INVALID_VALUE);
  EXPECT_EQ(
      FailureOf(clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_READ, 0, 4, 1, nullptr, nullptr),
      CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_EQ(Ask<cl_uint>(clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 0U);
}

class Images : public DriverTest {
 protected:
  cl_mem NewImage(cl_image_format format, cl_image_desc shape, cl_mem_flags flags = 0,
                  void* host = nullptr) {
    return Keep(Make(clCreateImage, context, flags, &format, &shape, host));
  }

  Ints ReadImage(cl_mem image, Triple extent) {
    const auto pixel = Ask<size_t>(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
    Ints words(extent[0] * extent[1] * extent[2] * pixel / kInt);
    EXPECT_OK(clEnqueueReadImage(queue, image, CL_TRUE, kZero.data(), extent.data(), 0, 0,
                                 words.data(), 0, nullptr, nullptr));
    return words;
  }

  static constexpr cl_image_format kOneInt = {CL_R, CL_SIGNED_INT32};
};

TEST_F(Images, OfEveryTypeAreCopiedFilledAndMapped) {
  const std::vector<std::pair<cl_image_desc, Triple>> shapes = {
      {{CL_MEM_OBJECT_IMAGE1D, 4}, {4, 1, 1}},
      {{.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = 4, .buffer = NewBuffer(Ints(4))},
       {4, 1, 1}},
      {{CL_MEM_OBJECT_IMAGE1D_ARRAY, 4, 0, 0, 3}, {4, 3, 1}},
      {{CL_MEM_OBJECT_IMAGE2D, 4, 3}, {4, 3, 1}},
      {{CL_MEM_OBJECT_IMAGE2D_ARRAY, 4, 3, 0, 2}, {4, 3, 2}},
      {{CL_MEM_OBJECT_IMAGE3D, 4, 3, 2}, {4, 3, 2}},
  };
  for (const auto& [shape, extent] : shapes) {
    SCOPED_TRACE(shape.image_type);
    cl_mem image = NewImage(kOneInt, shape);
    Ints expected = Counting(extent[0] * extent[1] * extent[2]);
    cl_mem buffer = NewBuffer(expected);
    EXPECT_OK(clEnqueueCopyBufferToImage(queue, buffer, image, 0, kZero.data(), extent.data(), 0,
                                         nullptr, nullptr));
    // Column 0 is copied to column 1, column 2 is filled, and column 3 is negated through a map.
    const Triple column = {1, extent[1], extent[2]};
    const Ints color = {77, 0, 0, 0};
    EXPECT_OK(clEnqueueCopyImage(queue, image, image, kZero.data(), Triple{1, 0, 0}.data(),
                                 column.data(), 0, nullptr, nullptr));
    EXPECT_OK(clEnqueueFillImage(queue, image, color.data(), Triple{2, 0, 0}.data(), column.data(),
                                 0, nullptr, nullptr));
    size_t row = 0;
    size_t slice = 0;
    auto* mapped = static_cast<cl_int*>(Make(clEnqueueMapImage, queue, image, CL_TRUE, CL_MAP_WRITE,
                                             Triple{3, 0, 0}.data(), column.data(), &row, &slice, 0,
                                             nullptr, nullptr));
    if (shape.image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY) row = slice;
    for (size_t line = 0; line < extent[1] * extent[2]; ++line) {
      mapped[(line % extent[1] * row + line / extent[1] * slice) / kInt] *= -1;
      expected[4 * line + 1] = expected[4 * line];
      expected[4 * line + 2] = 77;
      expected[4 * line + 3] *= -1;
    }
    EXPECT_OK(clEnqueueUnmapMemObject(queue, image, mapped, 0, nullptr, nullptr));
    EXPECT_EQ(ReadImage(image, extent), expected);
    EXPECT_OK(clEnqueueCopyImageToBuffer(queue, image, buffer, kZero.data(), extent.data(), 0, 0,
                                         nullptr, nullptr));
    EXPECT_EQ(Read(buffer), expected);
    if (shape.buffer != nullptr) {
      EXPECT_EQ(Read(shape.buffer), expected);
    }
  }
}

TEST_F(Images, TakeTheHostsPitches) {
  Ints host = Counting(16);
  cl_mem image = NewImage(kOneInt, {CL_MEM_OBJECT_IMAGE3D, 2, 2, 2, 0, 12, 36}, CL_MEM_USE_HOST_PTR,
                          host.data());
  EXPECT_THAT(ReadImage(image, {2, 2, 2}), ElementsAre(0, 1, 3, 4, 9, 10, 12, 13));
  EXPECT_EQ(Ask<size_t>(clGetImageInfo, image, CL_IMAGE_SLICE_PITCH), 36U);

  cl_mem layers = NewImage(kOneInt, {CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 0, 0, 2});
  EXPECT_OK(clEnqueueWriteImage(queue, layers, CL_FALSE, kZero.data(), Triple{2, 2, 1}.data(), 0,
                                20, host.data(), 0, nullptr, nullptr));
  EXPECT_THAT(ReadImage(layers, {2, 2, 1}), ElementsAre(0, 1, 5, 6));
}

TEST_F(Images, AreFilledWithColorsInTheirOwnFormat) {
  const std::array color = {1.0F, 0.2F, -0.5F, 2.0F};
  const std::vector<std::pair<cl_image_format, cl_uint>> cases = {
      {{CL_RGBA, CL_UNORM_INT8}, 0xff0033ff}, {{CL_BGRA, CL_UNORM_INT8}, 0xffff3300},
      {{CL_RGBA, CL_SNORM_INT8}, 0x7fc0197f}, {{CL_RG, CL_HALF_FLOAT}, 0x32663c00},
      {{CL_R, CL_FLOAT}, 0x3f800000},
  };
  for (const auto& [format, word] : cases) {
    cl_mem image = NewImage(format, {CL_MEM_OBJECT_IMAGE2D, 1, 1}, CL_MEM_READ_ONLY);
    EXPECT_OK(clEnqueueFillImage(queue, image, color.data(), kZero.data(), Triple{1, 1, 1}.data(),
                                 0, nullptr, nullptr));
    EXPECT_THAT(ReadImage(image, {1, 1, 1}), ElementsAre(word));
  }
}

TEST_F(Images, AreSampledAndWrittenByKernels) {
  cl_kernel kernel = KernelOf(Build(R"(
      typedef sampler_t Renamed;
      kernel void k(read_only image2d_t in, sampler_t repeat, Renamed linear,
                    write_only image2d_t out) {
        float a = read_imagef(in, repeat, (float2)(1.75f, 0.5f)).x;
        float b = read_imagef(in, linear, (float2)(0.75f, 0.5f)).x;
        write_imagef(out, (int2)(0, 0), (float4)(a, b, 0, 255) / 255);
      })"));
  std::array pixels = {16.0F, 48.0F};
  cl_mem in = NewImage({CL_R, CL_FLOAT}, {CL_MEM_OBJECT_IMAGE2D, 2, 1},
                       CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, pixels.data());
  cl_mem out = NewImage({CL_BGRA, CL_UNORM_INT8}, {CL_MEM_OBJECT_IMAGE2D, 1, 1}, CL_MEM_WRITE_ONLY);
  const std::array<cl_sampler_properties, 5> linear = {CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE,
                                                       CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
  SetArguments(kernel, in,
               Keep(Make(clCreateSampler, context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST)),
               Keep(Make(clCreateSamplerWithProperties, context, linear.data())), out);
  EXPECT_OK(Launch(kernel, 1));
  EXPECT_THAT(ReadImage(out, {1, 1, 1}), ElementsAre(0xff301800));

  const auto set = [&](cl_uint index, cl_mem memory) {
    return clSetKernelArg(kernel, index, sizeof(cl_mem), static_cast<void*>(&memory));
  };
  EXPECT_EQ(set(0, out), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(set(3, in), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(set(0, NewImage(kOneInt, {CL_MEM_OBJECT_IMAGE1D, 1})), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(set(0, NewBuffer({1})), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(set(1, in), CL_INVALID_SAMPLER);
}

TEST_F(Images, AreBothReadAndWrittenExactlyWhereThatIsAdvertised) {
  cl_uint formats = 0;
  EXPECT_OK(clGetSupportedImageFormats(context, CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_OBJECT_IMAGE2D,
                                       0, nullptr, &formats));
  if (Ask<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS) == 0) {
    EXPECT_EQ(formats, 0U);
    return;
  }
  EXPECT_GE(formats, 18U);
  cl_int pixel = 20;
  cl_mem image = NewImage(kOneInt, {CL_MEM_OBJECT_IMAGE2D, 1, 1}, CL_MEM_COPY_HOST_PTR, &pixel);
  cl_kernel kernel = KernelOf(Build(R"(
      kernel void k(read_write image2d_t a) {
        write_imagei(a, (int2)(0), read_imagei(a, (int2)(0)) + 1);
      })",
                                    "-cl-std=CL3.0"));
  SetArguments(kernel, image);
  EXPECT_OK(Launch(kernel, 1));
  EXPECT_THAT(ReadImage(image, {1, 1, 1}), ElementsAre(21));
}

TEST_F(Images, RefuseBadCalls) {
  const auto creation = [&](cl_image_format format, cl_image_desc shape) {
    return FailureOf(clCreateImage, context, 0, &format, &shape, nullptr);
  };
  const cl_image_desc square = {CL_MEM_OBJECT_IMAGE2D, 2, 2};
  EXPECT_EQ(creation({0, CL_FLOAT}, square), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_EQ(creation({CL_RGBx, CL_UNORM_SHORT_565}, square), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  EXPECT_EQ(creation(kOneInt, {CL_MEM_OBJECT_BUFFER, 2}), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(creation(kOneInt, {CL_MEM_OBJECT_IMAGE2D, 2, 0}), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(creation(kOneInt, {CL_MEM_OBJECT_IMAGE2D, 2, SIZE_MAX}), CL_INVALID_IMAGE_SIZE);
  EXPECT_EQ(creation(kOneInt, {CL_MEM_OBJECT_IMAGE1D_BUFFER, 2}), CL_INVALID_IMAGE_DESCRIPTOR);

  cl_mem image = NewImage(kOneInt, square);
  const auto copy = [&](cl_mem to, Triple origin, Triple region) {
    return clEnqueueCopyImage(queue, image, to, kZero.data(), origin.data(), region.data(), 0,
                              nullptr, nullptr);
  };
  EXPECT_EQ(copy(image, {0, 0, 0}, {1, 1, 1}), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(copy(image, {0, 0, 1}, {1, 1, 1}), CL_INVALID_VALUE);
  EXPECT_EQ(copy(image, {1, 1, 0}, {1, 1, 0}), CL_INVALID_VALUE);
  EXPECT_EQ(copy(NewImage({CL_R, CL_FLOAT}, square), kZero, {1, 1, 1}), CL_IMAGE_FORMAT_MISMATCH);
  EXPECT_EQ(copy(NewBuffer({1}), kZero, {1, 1, 1}), CL_INVALID_MEM_OBJECT);
}

}  // namespace
}  // namespace refract::icd
