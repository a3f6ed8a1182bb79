#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace refract::runtime {

using Bytes = std::vector<std::byte>;

struct BufferCopy {
  size_t from = 0;
  size_t to = 0;
  size_t size = 0;
};

// Memory on the device. Its first contents are undefined. Offsets and sizes need no alignment, but
// sizes are not 0.
class Buffer {
 public:
  virtual ~Buffer() = default;

  // The caller may reuse `bytes` as soon as this returns.
  virtual void Write(size_t offset, std::span<const std::byte> bytes) = 0;
  // This first waits for all earlier commands.
  virtual void Read(size_t offset, std::span<std::byte> bytes) = 0;
  // `source` may be this buffer, if no byte is both read and written.
  virtual void CopyFrom(Buffer& source, std::span<const BufferCopy> copies);
  // `size` is a multiple of the pattern's.
  virtual void Fill(size_t offset, size_t size, std::span<const std::byte> pattern);

  // Returns the buffer's memory if the host can reach it, and otherwise null. Wait for the commands
  // that use the buffer before touching it.
  virtual std::byte* host_memory() { return nullptr; }
  // The address at which kernels see the buffer, or 0 if the driver does not say.
  virtual uint64_t device_address() { return 0; }
};

struct BufferRange {
  Buffer* buffer = nullptr;  // A buffer of the same device, or null for OpenCL's null pointer.
  size_t offset = 0;         // A multiple of Limits::buffer_offset_alignment.
  size_t size = 0;
  friend bool operator==(BufferRange, BufferRange) = default;
};

}  // namespace refract::runtime
