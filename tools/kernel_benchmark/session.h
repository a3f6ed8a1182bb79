#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace refract::kernel_benchmark {

struct BufferId {
  size_t index = 0;
  size_t size = 0;
};

// Every kernel takes some buffers, and then perhaps one integer.
struct Launch {
  std::string kernel;
  std::array<size_t, 2> global;
  std::array<size_t, 2> local;
  std::vector<BufferId> buffers;
  std::optional<uint32_t> integer;
};

// A session is one way to run the kernels, such as one OpenCL platform. It holds the buffers and
// launches of the current workload, and throws an exception on failure. Start here, then read
// comparison.h.
class Session {
 public:
  virtual ~Session() = default;

  virtual std::string Name() const = 0;
  virtual void AddLaunch(const Launch& launch) = 0;
  // Submits the launches `runs` times, and waits for them to finish.
  virtual void Run(size_t runs) = 0;
  // Forgets the launches and the buffers.
  virtual void Clear() = 0;

  template <typename T>
  BufferId Upload(const std::vector<T>& values) {
    return CreateBuffer(std::as_bytes(std::span(values)));
  }

  // Every bit starts as 1, so a float that no kernel writes reads as a NaN.
  BufferId AllocateWords(size_t count) { return Upload(std::vector<uint32_t>(count, UINT32_MAX)); }

  template <typename T>
  std::vector<T> RunAndRead(BufferId buffer) {
    Run(1);
    std::vector<T> values(buffer.size / sizeof(T));
    Read(buffer, std::as_writable_bytes(std::span(values)));
    return values;
  }

 private:
  virtual BufferId CreateBuffer(std::span<const std::byte> contents) = 0;
  virtual void Read(BufferId buffer, std::span<std::byte> contents) = 0;
};

}  // namespace refract::kernel_benchmark
