#pragma once

// The host's side of `print`, `assert` and the sanitizer, which all use printf's buffer.
// base/fault_layout.h has the layout.

#include <string>

#include "refract/reflection.h"
#include "runtime/device.h"
#include "runtime/printf_buffer.h"

namespace refract::runtime {

// What a launch had to say. Each member is whole lines, or empty.
struct Reports {
  std::string printed;
  std::string faults;    // The launch has failed if there are any.
  std::string warnings;  // These say what is missing from the other two.
};

// The buffer for one launch, or for one stage of one draw.
class ReportBuffer {
 public:
  // The entry point Prints. It must outlive this object, and so must the reflection.
  ReportBuffer(Device& device, const Reflection& reflection, const EntryPoint& entry_point,
               const Launch& launch);

  BufferRange range() const { return buffer_.range(); }

  // Waits for the launch, and appends what it said.
  void AppendTo(Reports& reports);

 private:
  std::string DescribeFault(std::span<const uint32_t> fault) const;

  const Reflection& reflection_;
  Stage stage_;
  Launch launch_;
  uint32_t reserved_words_;
  size_t shadow_words_;
  PrintfBuffer buffer_;
};

}  // namespace refract::runtime
