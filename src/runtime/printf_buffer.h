// Collects and formats the output of printf. docs/hidden-arguments.md has the layout of the
// records.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "refract/reflection.h"
#include "runtime/device.h"

namespace refract::runtime {

// Whether a launch of it needs Launch::printf_buffer.
bool Prints(const EntryPoint& entry_point);

// Formats the message of a fault. That, and each %s in `values`, is 1 plus an index into `strings`.
std::string FormatFault(std::span<const std::string> strings, uint32_t message,
                        std::span<const uint32_t> values);

// Collects the records of one program's launches.
class PrintfBuffer {
 public:
  // The least that OpenCL's full profile allows.
  static constexpr size_t kDefaultSize = size_t{1} << 20;

  // The records leave `reserved_words` free after the header, and `further_words` follow the `size`
  // bytes. Both start as zeros.
  explicit PrintfBuffer(Device& device, size_t size = kDefaultSize, uint32_t reserved_words = 0,
                        size_t further_words = 0);

  BufferRange range() const { return {.buffer = buffer_.get(), .size = whole_size_}; }
  // Waits for the launches so far, gives what they printed, and leaves the buffer empty.
  std::string Take(const Reflection& reflection);

 private:
  void Clear();

  size_t size_;
  size_t whole_size_;
  uint32_t reserved_words_;
  std::unique_ptr<Buffer> buffer_;
};

}  // namespace refract::runtime
