#include "application.h"

#include <cstdlib>
#include <numeric>

#include "platform/files.h"
#include "platform/process.h"

namespace refract::icd {
namespace {

// Shows the loader this build's driver, and PoCL if it is installed.
void ChooseDrivers() {
  static const platform::TemporaryFolder folder;
  for (const std::string file : {ICD_FILE, "/etc/OpenCL/vendors/pocl.icd"}) {
    if (!platform::Exists(file)) continue;
    platform::ReplaceFile(folder.PathOf(platform::StemOf(file) + ".icd"), platform::ReadFile(file));
  }
  setenv("OCL_ICD_VENDORS", folder.path().c_str(), 1);
  // The user's own cache stays out of the tests.
  setenv("REFRACT_OPENCL_CACHE", "off", /*overwrite=*/0);
}

std::vector<cl_platform_id> ListPlatforms() {
  ChooseDrivers();
  cl_uint count = 0;
  EXPECT_OK(clGetPlatformIDs(0, nullptr, &count));
  std::vector<cl_platform_id> platforms(count);
  EXPECT_OK(clGetPlatformIDs(count, platforms.data(), nullptr));
  return platforms;
}

}  // namespace

cl_platform_id FindPlatform(const std::string& name) {
  static const std::vector<cl_platform_id> platforms = ListPlatforms();
  for (cl_platform_id platform : platforms) {
    if (Ask<std::string>(clGetPlatformInfo, platform, CL_PLATFORM_NAME) == name) return platform;
  }
  return nullptr;
}

Ints Counting(size_t count) {
  Ints values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

Application::Application(const std::string& platform_name) : platform(FindPlatform(platform_name)) {
  EXPECT_NE(platform, nullptr);
  EXPECT_OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  context = Make(clCreateContext, nullptr, 1, &device, nullptr, nullptr);
  queue = Keep(Make(clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE));
}

Application::~Application() {
  // The context goes first, since the others must keep it alive.
  EXPECT_OK(clReleaseContext(context));
  for (const auto& release : releases_) EXPECT_OK(release());
}

cl_mem Application::NewBuffer(Ints values, cl_mem_flags flags) {
  return Keep(Make(clCreateBuffer, context, flags | CL_MEM_COPY_HOST_PTR,
                   values.size() * sizeof(cl_int), values.data()));
}

cl_program Application::FromSource(const std::string& source) {
  const char* text = source.c_str();
  return Keep(Make(clCreateProgramWithSource, context, 1, &text, nullptr));
}

cl_program Application::FromBinary(const std::string& binary) {
  const size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  cl_int status = 1;
  cl_program program = Make(clCreateProgramWithBinary, context, 1, &device, &size, &bytes, &status);
  EXPECT_OK(status);
  return Keep(program);
}

cl_program Application::Build(const std::string& source, const char* options) {
  cl_program program = FromSource(source);
  EXPECT_OK(TryBuild(program, options)) << LogOf(program);
  return program;
}

cl_kernel Application::KernelOf(cl_program program, const char* name) {
  return Keep(Make(clCreateKernel, program, name));
}

cl_int Application::TryBuild(cl_program program, const char* options) const {
  return clBuildProgram(program, 1, &device, options, nullptr, nullptr);
}

std::string Application::LogOf(cl_program program) const {
  return Ask<std::string>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
}

Ints Application::Read(cl_mem buffer) const {
  const auto size = Ask<size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE);
  Ints values(size / sizeof(cl_int));
  EXPECT_OK(
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, values.data(), 0, nullptr, nullptr));
  return values;
}

cl_int Application::Launch(cl_kernel kernel, size_t items) const {
  return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr);
}

Ints Application::ResultsOf(cl_program program, size_t count) {
  cl_mem results = NewBuffer(Ints(count, -1));
  cl_kernel kernel = KernelOf(program);
  SetArguments(kernel, results);
  EXPECT_OK(Launch(kernel, 1));
  return Read(results);
}

std::string BinaryOf(cl_program program) {
  std::string binary(Ask<size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), '\0');
  char* target = binary.data();
  EXPECT_OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof target,
                             static_cast<void*>(&target), nullptr));
  return binary;
}

bool IsOnMetal() { return platform::GetEnvironmentVariable("REFRACT_DRIVER") == "metal-cpu"; }

}  // namespace refract::icd
