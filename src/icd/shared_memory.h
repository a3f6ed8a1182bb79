// Coarse-grained shared virtual memory.
//
// A pointer that is stored in such memory must mean the same to the host and to a kernel. So we
// offer it only on a device that works in the host's memory and sees it at the host's addresses.
// There, mapping and unmapping have nothing to copy.
#pragma once

#include <cstddef>
#include <memory>

#include "icd/context.h"
#include "runtime/device.h"

namespace refract::icd {

// The memory of one call of clSVMAlloc.
class SharedAllocation {
 public:
  SharedAllocation(runtime::Device& device, size_t size);

  // Whether kernels see the memory at start().
  bool IsShared() const;
  std::byte* start() const { return reinterpret_cast<std::byte*>(blocks_.get()); }
  size_t size() const { return size_; }
  size_t OffsetOf(const void* pointer) const;
  runtime::BufferRange RangeFrom(size_t offset) const;

 private:
  // Whole blocks satisfy the alignment of every type, and that of Device::WrapHostMemory.
  struct alignas(256) Block {
    std::byte bytes[256];
  };

  size_t size_;
  std::unique_ptr<Block[]> blocks_;
  std::unique_ptr<runtime::Buffer> buffer_;  // It must be destroyed before the blocks.
};

bool SeesHostAddresses(runtime::Device& device);
// Fails with CL_INVALID_OPERATION unless the device has shared virtual memory.
void RequireSharedMemory();

// Returns the context's allocation that holds `size` bytes from `pointer` on, or null.
std::shared_ptr<SharedAllocation> FindAllocation(const Context& context, const void* pointer,
                                                 size_t size);
// The same, but fails with `code` if there is none.
std::shared_ptr<SharedAllocation> RequireAllocation(const Context& context, const void* pointer,
                                                    size_t size, cl_int code);

}  // namespace refract::icd
