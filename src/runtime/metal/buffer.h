#pragma once

#include <atomic>
#include <cstddef>
#include <span>

#include "runtime/buffer.h"
#include "runtime/metal/context.h"

namespace refract::runtime::metal {

// A buffer in shared storage. The host reads and writes it in place, once the GPU is done with it.
class DeviceBuffer final : public Buffer {
 public:
  DeviceBuffer(Context& context, size_t size);
  ~DeviceBuffer() override;

  void Write(size_t offset, std::span<const std::byte> bytes) override;
  void Read(size_t offset, std::span<std::byte> bytes) override;
  void CopyFrom(Buffer& source, std::span<const BufferCopy> copies) override;
  std::byte* host_memory() override { return memory_.data(); }

  // Metal's buffer, which may be longer than was asked for.
  mtl::Buffer* native() const { return buffer_; }
  size_t native_size() const { return memory_.size(); }
  // Gives Metal's buffer to a command, and makes a later Write wait for that command.
  mtl::Buffer* UseIn(const Batch& batch);

 private:
  std::span<std::byte> Range(size_t offset, size_t size) const;

  Context& context_;
  objc::Ref<mtl::Buffer> buffer_;
  std::span<std::byte> memory_;
  std::atomic<Ticket> last_use_ = 0;
};

}  // namespace refract::runtime::metal
