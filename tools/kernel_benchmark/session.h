#pragma once

#include <CL/opencl.hpp>
#include <string>
#include <vector>

namespace refract::kernel_benchmark {

// The kernels built for one device, and the launches that make one run of a workload.
class Session {
 public:
  // Throws a cl::Error, as every other call does.
  Session(const cl::Device& device, const std::string& source);

  template <typename T>
  cl::Buffer Upload(const std::vector<T>& values) {
    cl::Buffer buffer = Allocate<T>(values.size());
    queue_.enqueueWriteBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(T), values.data());
    return buffer;
  }

  // It starts as all ones, which as a float is a NaN.
  template <typename T>
  cl::Buffer Allocate(size_t count) {
    const cl::Buffer& buffer =
        buffers_.emplace_back(context_, CL_MEM_READ_WRITE, count * sizeof(T));
    queue_.enqueueFillBuffer(buffer, cl_uint{CL_UINT_MAX}, 0, count * sizeof(T));
    return buffer;
  }

  template <typename T>
  std::vector<T> Download(const cl::Buffer& buffer) {
    std::vector<T> values(buffer.getInfo<CL_MEM_SIZE>() / sizeof(T));
    queue_.enqueueReadBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(T), values.data());
    return values;
  }

  template <typename... Arguments>
  void AddLaunch(const char* name, cl::NDRange global, cl::NDRange local,
                 const Arguments&... arguments) {
    cl::Kernel kernel(program_, name);
    cl_uint index = 0;
    (kernel.setArg(index++, arguments), ...);
    launches_.push_back({kernel, global, local});
  }

  // Enqueues that many runs and waits for them. Gives the seconds that each took, by the host's
  // clock.
  double Run(size_t runs = 1);
  // Forgets the launches and the buffers.
  void Clear();

 private:
  struct Launch {
    cl::Kernel kernel;
    cl::NDRange global;
    cl::NDRange local;
  };

  cl::Context context_;
  cl::CommandQueue queue_;
  cl::Program program_;
  std::vector<cl::Buffer> buffers_;
  std::vector<Launch> launches_;
};

}  // namespace refract::kernel_benchmark
