#include "tools/kernel_benchmark/session.h"

#include <chrono>

namespace refract::kernel_benchmark {

Session::Session(const cl::Device& device, const std::string& source)
    : context_(device), queue_(context_, device), program_(context_, source) {
  program_.build();
}

double Session::Run(size_t runs) {
  const auto start = std::chrono::steady_clock::now();
  for (size_t run = 0; run < runs; ++run) {
    for (const Launch& launch : launches_) {
      queue_.enqueueNDRangeKernel(launch.kernel, cl::NullRange, launch.global, launch.local);
    }
  }
  queue_.finish();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / runs;
}

void Session::Clear() {
  launches_.clear();
  buffers_.clear();
}

}  // namespace refract::kernel_benchmark
