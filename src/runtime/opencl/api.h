// OpenCL's functions, found at run time and called with their errors checked.
#pragma once

#include <CL/cl.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "platform/dynamic_library.h"

namespace refract::runtime::opencl {

// Throws a DriverError that names the call and the error, unless `code` is CL_SUCCESS.
void Check(std::string_view call, cl_int code, std::string_view details = {});

// An OpenCL handle that releases its object.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

template <typename Signature>
struct Function {
  const char* name;
  Signature* unchecked;

  template <typename... Arguments>
  void operator()(Arguments... arguments) const {
    Check(name, unchecked(arguments...));
  }

  // Calls a function that returns an object and reports its error through its last parameter.
  template <typename Release, typename... Arguments>
  auto Create(const Function<Release>& release, Arguments... arguments) const {
    cl_int code = CL_SUCCESS;
    const auto handle = unchecked(arguments..., &code);
    Check(name, code);
    return Owned<std::remove_const_t<decltype(handle)>>(handle, release.unchecked);
  }

  // These call a clGet...Info function, and return its answer as a list, as one value or as text.
  template <typename T, typename... Arguments>
  std::vector<T> List(Arguments... arguments) const {
    size_t size = 0;
    (*this)(arguments..., 0, nullptr, &size);
    std::vector<T> items(size / sizeof(T));
    (*this)(arguments..., size, static_cast<void*>(items.data()), nullptr);
    return items;
  }
  template <typename T, typename... Arguments>
  T Value(Arguments... arguments) const {
    return List<T>(arguments...).at(0);
  }
  template <typename... Arguments>
  std::string Text(Arguments... arguments) const {
    const std::vector<char> text = List<char>(arguments...);
    return text.empty() ? "" : text.data();
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses): it declares a member.
#define REFRACT_OPENCL_FUNCTION(name) \
  Function<decltype(::name)> name = {#name, loader.Find<decltype(::name)>(#name)}
// NOLINTEND(bugprone-macro-parentheses)

struct Api {
  platform::DynamicLibrary loader;
  REFRACT_OPENCL_FUNCTION(clBuildProgram);
  REFRACT_OPENCL_FUNCTION(clCreateBuffer);
  REFRACT_OPENCL_FUNCTION(clCreateCommandQueue);
  REFRACT_OPENCL_FUNCTION(clCreateContext);
  REFRACT_OPENCL_FUNCTION(clCreateImage);
  REFRACT_OPENCL_FUNCTION(clCreateKernel);
  REFRACT_OPENCL_FUNCTION(clCreateProgramWithSource);
  REFRACT_OPENCL_FUNCTION(clCreateSubBuffer);
  REFRACT_OPENCL_FUNCTION(clEnqueueNDRangeKernel);
  REFRACT_OPENCL_FUNCTION(clEnqueueReadBuffer);
  REFRACT_OPENCL_FUNCTION(clEnqueueReadImage);
  REFRACT_OPENCL_FUNCTION(clEnqueueWriteBuffer);
  REFRACT_OPENCL_FUNCTION(clEnqueueWriteImage);
  REFRACT_OPENCL_FUNCTION(clFinish);
  REFRACT_OPENCL_FUNCTION(clGetDeviceIDs);
  REFRACT_OPENCL_FUNCTION(clGetDeviceInfo);
  REFRACT_OPENCL_FUNCTION(clGetPlatformIDs);
  REFRACT_OPENCL_FUNCTION(clGetPlatformInfo);
  REFRACT_OPENCL_FUNCTION(clGetProgramBuildInfo);
  REFRACT_OPENCL_FUNCTION(clGetSupportedImageFormats);
  REFRACT_OPENCL_FUNCTION(clReleaseCommandQueue);
  REFRACT_OPENCL_FUNCTION(clReleaseContext);
  REFRACT_OPENCL_FUNCTION(clReleaseKernel);
  REFRACT_OPENCL_FUNCTION(clReleaseMemObject);
  REFRACT_OPENCL_FUNCTION(clReleaseProgram);
  REFRACT_OPENCL_FUNCTION(clRetainMemObject);
  REFRACT_OPENCL_FUNCTION(clSetKernelArg);
};

#undef REFRACT_OPENCL_FUNCTION

// Throws a DriverError if the loader is not installed.
Api LoadApi();

}  // namespace refract::runtime::opencl
