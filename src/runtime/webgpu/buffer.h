#pragma once

#include <cstddef>
#include <span>

#include "runtime/webgpu/context.h"

namespace refract::runtime::webgpu {

// WebGPU copies and binds only whole words.
inline constexpr size_t kWordBytes = 4;
// A uniform buffer that is declared as words has whole rows of this size.
inline constexpr size_t kRowBytes = 16;

class DeviceBuffer final : public Buffer {
 public:
  DeviceBuffer(const Context& context, size_t size);

  void Write(size_t offset, std::span<const std::byte> bytes) override;
  void Read(size_t offset, std::span<std::byte> bytes) override;

  static Handle HandleOf(const BufferRange& range) {
    return static_cast<const DeviceBuffer*>(range.buffer)->buffer_.get();
  }

 private:
  Bytes ReadWordsAround(size_t offset, size_t size) const;

  const Context& context_;
  Owned buffer_;
};

}  // namespace refract::runtime::webgpu
