// A little of what an OpenCL application has round the API.
#pragma once

#include <CL/cl.h>
#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#define EXPECT_OK(call) EXPECT_EQ(call, CL_SUCCESS)
#define ASSERT_OK(call) ASSERT_EQ(call, CL_SUCCESS)

namespace refract::icd {

using Ints = std::vector<cl_int>;

// Null if the loader finds none of that name.
cl_platform_id FindPlatform(const std::string& name);

// The answer of a clGet*Info call, whose last three arguments are left out.
template <typename T, typename Function, typename... Arguments>
std::vector<T> AskList(Function function, Arguments... arguments) {
  size_t size = 0;
  EXPECT_OK(function(arguments..., 0, nullptr, &size));
  EXPECT_EQ(size % sizeof(T), 0U);
  std::vector<T> values(size / sizeof(T));
  EXPECT_OK(function(arguments..., size, values.data(), nullptr));
  return values;
}

template <typename T, typename Function, typename... Arguments>
T Ask(Function function, Arguments... arguments) {
  if constexpr (std::is_same_v<T, std::string>) {
    return AskList<char>(function, arguments...).data();
  } else {
    const std::vector<T> values = AskList<T>(function, arguments...);
    EXPECT_EQ(values.size(), 1U);
    return values.at(0);
  }
}

// Calls a function whose last parameter is errcode_ret, and expects it to succeed.
template <typename Function, typename... Arguments>
auto Make(Function function, Arguments... arguments) {
  cl_int code = 1;
  auto made = function(arguments..., &code);
  EXPECT_OK(code);
  return made;
}

// The same, for one that must fail. Gives the code.
template <typename Function, typename... Arguments>
cl_int FailureOf(Function function, Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  EXPECT_EQ(function(arguments..., &code), nullptr);
  return code;
}

// 0, 1, 2 and so on.
Ints Counting(size_t count);

// A context and a profiling queue on the platform's first device.
class Application {
 public:
  explicit Application(const std::string& platform_name = "Refract");
  Application(const Application&) = delete;
  Application& operator=(const Application&) = delete;
  ~Application();

  // What these give is released at the end.
  cl_mem Keep(cl_mem memory) { return Keep(memory, clReleaseMemObject); }
  cl_program Keep(cl_program program) { return Keep(program, clReleaseProgram); }
  cl_kernel Keep(cl_kernel kernel) { return Keep(kernel, clReleaseKernel); }
  cl_event Keep(cl_event event) { return Keep(event, clReleaseEvent); }
  cl_sampler Keep(cl_sampler sampler) { return Keep(sampler, clReleaseSampler); }
  cl_command_queue Keep(cl_command_queue other) { return Keep(other, clReleaseCommandQueue); }
  cl_mem NewBuffer(Ints values, cl_mem_flags flags = 0);
  cl_program FromSource(const std::string& source);
  cl_program FromBinary(const std::string& binary);
  cl_program Build(const std::string& source, const char* options = "");
  cl_kernel KernelOf(cl_program program, const char* name = "k");

  cl_int TryBuild(cl_program program, const char* options = "") const;
  std::string LogOf(cl_program program) const;
  Ints Read(cl_mem buffer) const;

  template <typename... Values>
  static void SetArguments(cl_kernel kernel, const Values&... values) {
    cl_uint index = 0;
    const std::vector<cl_int> codes = {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers.
        clSetKernelArg(kernel, index++, sizeof values, static_cast<const void*>(&values))...};
    EXPECT_THAT(codes, testing::Each(CL_SUCCESS));
  }
  cl_int Launch(cl_kernel kernel, size_t items) const;
  // Launches one work-item of `k`, and gives the `count` ints of its only parameter.
  Ints ResultsOf(cl_program program, size_t count);

  cl_platform_id platform;
  cl_device_id device = nullptr;
  cl_context context;
  cl_command_queue queue;

 private:
  template <typename Handle>
  Handle Keep(Handle handle, cl_int (*release)(Handle)) {
    releases_.emplace_back([=] { return release(handle); });
    return handle;
  }

  std::vector<std::function<cl_int()>> releases_;
};

class DriverTest : public testing::Test, public Application {};

std::string BinaryOf(cl_program program);
bool IsOnMetal();

}  // namespace refract::icd
