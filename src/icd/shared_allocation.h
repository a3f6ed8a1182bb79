// The memory of one call of clSVMAlloc.
//
// A pointer that is stored in such memory must mean the same to the host and to a kernel. There are
// two ways to have that:
//
// - A device that sees the host's memory at the host's addresses works in that memory in place.
// - Any other device works in a buffer of its own, and the host gets a *shadow*: separate memory at
//   the buffer's device address. A map fills the shadow, and an unmap writes it back.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "runtime/device.h"

namespace refract::icd {

enum class Sharing : uint8_t { kNone, kInPlace, kShadowed };

// Finds out by trying.
Sharing BestSharing(runtime::Device& device);

class SharedAllocation {
 public:
  SharedAllocation(runtime::Device& device, Sharing sharing, size_t size);

  // Whether kernels see the memory at start(). If not, the allocation is of no use.
  bool IsShared() const;
  bool has_shadow() const { return blocks_ == nullptr; }
  std::byte* start() const;
  size_t size() const { return size_; }
  size_t OffsetOf(const void* pointer) const;
  runtime::Buffer& buffer() const { return *buffer_; }
  runtime::BufferRange RangeFrom(size_t offset) const;

  // `written` starts at the mapped pointer, and is empty if the map only reads.
  void AddMapping(std::span<std::byte> written);
  // Forgets the oldest map of that pointer, and returns the bytes that it may have written.
  std::span<std::byte> TakeMapping(const void* pointer);

 private:
  // Whole blocks satisfy the alignment of every type, and that of Device::WrapHostMemory.
  struct alignas(256) Block {
    std::byte bytes[256];
  };

  size_t size_;
  std::unique_ptr<Block[]> blocks_;          // This is null if there is a shadow.
  std::unique_ptr<runtime::Buffer> buffer_;  // It must be destroyed before the blocks.
  std::mutex mutex_;
  std::vector<std::span<std::byte>> mappings_;
};

}  // namespace refract::icd
