#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "base/error.h"
#include "runtime/device.h"
#include "runtime/metal_cpu/guarded_memory.h"

namespace refract::runtime::metal_cpu {

// A kernel works on a guarded copy of it, which is usually at a new address for each launch.
class CpuBuffer : public Buffer {
 public:
  explicit CpuBuffer(size_t size) : bytes_(size) { FillWithGarbage(bytes_); }

  void Write(size_t offset, std::span<const std::byte> bytes) override {
    std::ranges::copy(bytes, Range(offset, bytes.size()).begin());
  }
  void Read(size_t offset, std::span<std::byte> bytes) override {
    std::ranges::copy(Range(offset, bytes.size()), bytes.begin());
  }
  std::byte* host_memory() override { return bytes_.data(); }

  // Room for the copy at an address that does not change, for a buffer that points into itself.
  std::shared_ptr<GuardedMemory> LastingCopy() {
    if (!copy_) copy_ = std::make_shared<GuardedMemory>(bytes_.size(), GuardedMemory::kNarrowGuard);
    return copy_;
  }

 private:
  std::span<std::byte> Range(size_t offset, size_t size) {
    REFRACT_CHECK(offset <= bytes_.size() && size <= bytes_.size() - offset);
    return std::span(bytes_).subspan(offset, size);
  }

  Bytes bytes_;
  std::shared_ptr<GuardedMemory> copy_;
};

}  // namespace refract::runtime::metal_cpu
