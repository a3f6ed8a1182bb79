// Runs kernels.cl on the first device of each OpenCL platform. It uses nothing but OpenCL, so every
// driver gets the same calls.

#include <CL/opencl.hpp>
#include <algorithm>
#include <stdexcept>

#include "platform/files.h"
#include "tools/kernel_benchmark/comparison.h"

namespace refract::kernel_benchmark {
namespace {

std::string NameOf(const cl::Platform& platform) { return platform.getInfo<CL_PLATFORM_NAME>(); }

class OpenClSession final : public Session {
 public:
  OpenClSession(const cl::Device& device, const std::vector<std::string>& sources)
      : device_(device), context_(device), queue_(context_, device), program_(context_, sources) {
    try {
      program_.build();
    } catch (const cl::BuildError& error) {
      throw std::runtime_error(error.getBuildLog().front().second);
    }
  }

  std::string Name() const override {
    return NameOf(cl::Platform(device_.getInfo<CL_DEVICE_PLATFORM>())) + ", on " +
           device_.getInfo<CL_DEVICE_NAME>();
  }

  void AddLaunch(const Launch& launch) override {
    cl::Kernel kernel(program_, launch.kernel.c_str());
    cl_uint index = 0;
    for (const BufferId buffer : launch.buffers) kernel.setArg(index++, buffers_[buffer.index]);
    if (launch.integer) kernel.setArg(index, *launch.integer);
    launches_.push_back(
        {kernel, {launch.global[0], launch.global[1]}, {launch.local[0], launch.local[1]}});
  }

  void Run(size_t runs) override {
    for (size_t run = 0; run < runs; ++run) {
      for (const auto& [kernel, global, local] : launches_) {
        queue_.enqueueNDRangeKernel(kernel, cl::NullRange, global, local);
      }
    }
    queue_.finish();
  }

  void Clear() override {
    launches_.clear();
    buffers_.clear();
  }

 private:
  struct KernelLaunch {
    cl::Kernel kernel;
    cl::NDRange global;
    cl::NDRange local;
  };

  BufferId CreateBuffer(std::span<const std::byte> contents) override {
    buffers_.emplace_back(context_, CL_MEM_READ_WRITE, contents.size());
    queue_.enqueueWriteBuffer(buffers_.back(), CL_TRUE, 0, contents.size(), contents.data());
    return {buffers_.size() - 1, contents.size()};
  }

  void Read(BufferId buffer, std::span<std::byte> contents) override {
    queue_.enqueueReadBuffer(buffers_[buffer.index], CL_TRUE, 0, contents.size(), contents.data());
  }

  cl::Device device_;
  cl::Context context_;
  cl::CommandQueue queue_;
  cl::Program program_;
  std::vector<cl::Buffer> buffers_;
  std::vector<KernelLaunch> launches_;
};

Sessions Open(const std::vector<std::string>& files) {
  std::vector<std::string> sources;
  sources.reserve(files.size());
  for (const std::string& file : files) sources.push_back(platform::ReadFile(file));

  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::ranges::sort(platforms, {}, NameOf);
  Sessions sessions;
  for (const cl::Platform& each : platforms) {
    std::vector<cl::Device> devices;
    each.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    if (!devices.empty()) sessions.push_back(std::make_unique<OpenClSession>(devices[0], sources));
  }
  if (sessions.empty()) throw std::runtime_error("no platform has a device");
  return sessions;
}

}  // namespace
}  // namespace refract::kernel_benchmark

int main(int argc, char** argv) {
  using namespace refract::kernel_benchmark;
  return Compare(argc, argv, "Times kernels.cl on every OpenCL platform.", Open);
}
