// Collects and formats the output of printf. docs/hidden-arguments.md has the layout of the
// records.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "refract/reflection.h"
#include "runtime/device.h"

namespace refract::runtime {

// Whether a launch of it needs Launch::printf_buffer.
bool Prints(const EntryPoint& entry_point);

// Collects the records of one program's launches.
class PrintfBuffer {
 public:
  // The least that OpenCL's full profile allows.
  static constexpr size_t kDefaultSize = size_t{1} << 20;

  explicit PrintfBuffer(Device& device, size_t size = kDefaultSize);

  BufferRange range() const { return {.buffer = buffer_.get(), .size = size_}; }
  // Waits for the launches so far, gives what they printed, and leaves the buffer empty.
  std::string Take(const Reflection& reflection);

 private:
  void Clear();

  size_t size_;
  std::unique_ptr<Buffer> buffer_;
};

}  // namespace refract::runtime
