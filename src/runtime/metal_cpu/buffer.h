#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "base/error.h"
#include "runtime/device.h"
#include "runtime/metal_cpu/guarded_memory.h"

namespace refract::runtime::metal_cpu {

// A kernel usually works on a copy of its range, because a copy can have guard pages closer to it.
// If the kernel could tell the copy from the buffer, it works on the buffer itself.
class CpuBuffer : public Buffer {
 public:
  explicit CpuBuffer(size_t size)
      : memory_(std::make_shared<GuardedMemory>(size, GuardedMemory::kNarrowGuard,
                                                GuardedMemory::kMaxAlignment)) {
    FillWithGarbage(memory_->bytes());
  }

  void Write(size_t offset, std::span<const std::byte> bytes) override {
    std::ranges::copy(bytes, Range(offset, bytes.size()).begin());
  }
  void Read(size_t offset, std::span<std::byte> bytes) override {
    std::ranges::copy(Range(offset, bytes.size()), bytes.begin());
  }
  std::byte* host_memory() override { return memory_->bytes().data(); }

  const std::shared_ptr<GuardedMemory>& memory() const { return memory_; }

 private:
  std::span<std::byte> Range(size_t offset, size_t size) {
    const std::span<std::byte> bytes = memory_->bytes();
    REFRACT_CHECK(offset <= bytes.size() && size <= bytes.size() - offset);
    return bytes.subspan(offset, size);
  }

  std::shared_ptr<GuardedMemory> memory_;
};

}  // namespace refract::runtime::metal_cpu
