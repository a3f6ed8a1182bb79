// What the device says of itself.

#include <CL/cl_icd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <sstream>

#include "application.h"
#include "base/concat.h"
#include "child_process.h"
#include "platform/files.h"

namespace refract::icd {
namespace {

using Queries = DriverTest;

TEST_F(Queries, AnswerEveryQuestionAboutTheDevice) {
  for (cl_device_info name = CL_DEVICE_TYPE; name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED;
       ++name) {
    const bool is_extension = name == 0x105f || (name >= 0x106a && name <= 0x106e);
    EXPECT_EQ(clGetDeviceInfo(device, name, 0, nullptr, nullptr),
              is_extension ? CL_INVALID_VALUE : CL_SUCCESS)
        << std::hex << name;
  }
  EXPECT_THAT(Ask<std::string>(clGetDeviceInfo, device, CL_DEVICE_VERSION),
              testing::StartsWith("OpenCL 3.0 "));
  char too_small = 0;
  EXPECT_EQ(clGetDeviceInfo(device, CL_DEVICE_NAME, 1, &too_small, nullptr), CL_INVALID_VALUE);
  cl_uint count = 1;
  EXPECT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CUSTOM, 0, nullptr, &count),
            CL_DEVICE_NOT_FOUND);
  EXPECT_EQ(count, 0U);
}

TEST_F(Queries, NameNoHardwareVendor) {
  EXPECT_EQ(Ask<std::string>(clGetDeviceInfo, device, CL_DEVICE_VENDOR), "Refract");
  EXPECT_EQ(Ask<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_VENDOR_ID), 0U);
}

TEST_F(Queries, NameTheVendorThatTheUserSets) {
  setenv("REFRACT_VENDOR", "NVIDIA", 1);
  EXPECT_EQ(Ask<std::string>(clGetDeviceInfo, device, CL_DEVICE_VENDOR), "NVIDIA");
  unsetenv("REFRACT_VENDOR");
}

TEST_F(Queries, AgreeWithTheCompilersMacros) {
  std::string advertised = Ask<std::string>(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS) + " ";
  for (const cl_name_version& feature :
       AskList<cl_name_version>(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_FEATURES)) {
    advertised += feature.name + std::string(" ");
  }
  std::string source = "#if __OPENCL_VERSION__ != 300 || !__IMAGE_SUPPORT__\n#error\n#endif\n";
  std::istringstream names(advertised + platform::ReadFile("optional_macros.txt"));
  for (std::string name; names >> name;) {
    const bool expected = advertised.find(name + " ") != std::string::npos;
    Append(source, expected ? "#ifndef " : "#ifdef ", name, "\n#error ", name, "\n#endif\n");
  }
  Build(source, "-cl-std=CL3.0");
}

TEST_F(Queries, GiveTheProfileThatTheLimitsMeet) {
  const bool is_full =
      Ask<std::string>(clGetDeviceInfo, device, CL_DEVICE_PROFILE) == "FULL_PROFILE";
  if (is_full) {
    EXPECT_GE(Ask<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_WRITE_IMAGE_ARGS), 64U);
    EXPECT_GE(Ask<cl_ulong>(clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE), 32768U);
    EXPECT_TRUE(Ask<cl_bitfield>(clGetDeviceInfo, device, CL_DEVICE_SINGLE_FP_CONFIG) &
                CL_FP_INF_NAN);
  }
  Build(Concat(is_full ? "#ifdef" : "#ifndef", " __EMBEDDED_PROFILE__\n#error\n#endif\n"));
  EXPECT_GT(Ask<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_CLOCK_FREQUENCY), 0U);
}

TEST(DISABLED_Child, ClaimsLittle) {
  const Application application;
  const auto ask = [&]<typename T>(const T& /*like*/, cl_device_info name) {
    return Ask<T>(clGetDeviceInfo, application.device, name);
  };
  EXPECT_EQ(ask(std::string(), CL_DEVICE_PROFILE), "EMBEDDED_PROFILE");
  EXPECT_EQ(ask(cl_bitfield(), CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_INF_NAN, 0U);
  EXPECT_EQ(ask(cl_uint(), CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS), 0U);
  EXPECT_EQ(ask(cl_bool(), CL_DEVICE_HOST_UNIFIED_MEMORY), cl_bool{CL_FALSE});
  const auto count_formats = [&](cl_mem_flags flags) {
    cl_uint count = 0;
    EXPECT_OK(clGetSupportedImageFormats(application.context, flags, CL_MEM_OBJECT_IMAGE2D, 0,
                                         nullptr, &count));
    return count;
  };
  EXPECT_GT(count_formats(CL_MEM_READ_ONLY), 0U);
  EXPECT_EQ(count_formats(CL_MEM_WRITE_ONLY), 0U);
}

TEST_F(Processes, ClaimOnlyWhatAPlainDeviceHas) {
  if (!CanForward()) GTEST_SKIP() << "lavapipe is not installed";
  RunChild("ClaimsLittle", WithQuirks("vulkan1.1 core_only plain"));
}

TEST_F(Queries, FindEveryCallFilledInAndOptionalOnesRefused) {
  const cl_icd_dispatch& table = **reinterpret_cast<cl_icd_dispatch**>(platform);
  constexpr int kDirect3dCalls = 16;
  const auto entries = std::bit_cast<std::array<void*, sizeof table / sizeof(void*)>>(table);
  EXPECT_EQ(std::ranges::count(entries, nullptr), kDirect3dCalls);

  EXPECT_EQ(FailureOf(clCreatePipe, context, 0, 4, 4, nullptr), CL_INVALID_OPERATION);
  EXPECT_EQ(FailureOf(clCreateProgramWithIL, context, "il", 2), CL_INVALID_OPERATION);
  EXPECT_EQ(FailureOf(clCreateCommandQueue, context, device,
                      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE),
            CL_INVALID_QUEUE_PROPERTIES);
}

}  // namespace
}  // namespace refract::icd
